import { parseDuration, shortDuration } from '../../duration';
import { hoursIn } from '../../hours';
import { fieldProblems } from '../../messages/fields';
import { invalid } from '../../refusal';
import { text, type Text } from '../../text';
import { numberIn } from '../../typed-number';

export const valueProblems = {
  expected: (value: string, example: string): Text =>
    text(
      `"${value}" is not understood. Write it like ${example}.`,
      `无法识别“${value}”。请按 ${example} 这样写。`,
    ),
  notBetween: (value: string, least: number, most?: number): Text =>
    most === undefined
      ? text(
          `"${value}" is not a whole number of ${least} or more.`,
          `“${value}”不是大于或等于 ${least} 的整数。`,
        )
      : text(
          `"${value}" is not a whole number from ${least} to ${most}.`,
          `“${value}”不是 ${least} 到 ${most} 之间的整数。`,
        ),
};

/** Reads an option's value as typed. `option` is for the error. */
export type Reader<Value> = (typed: string, option: string) => Value;

export const wholeNumber =
  (least: number, most?: number): Reader<number> =>
  (typed, option) => {
    const digits = typed.normalize('NFKC').trim();
    const value = Number(digits);
    if (/^\d+$/.test(digits) && value >= least && value <= (most ?? Number.MAX_SAFE_INTEGER))
      return value;
    throw invalid(option, valueProblems.notBetween(typed, least, most));
  };

export const amount: Reader<number> = (typed, option) => {
  const value = numberIn(typed);
  if (value >= 0) return value;
  throw invalid(option, valueProblems.expected(typed, '0.5'));
};

const LONGEST_SECONDS = 36_500 * 24 * 3600;

export const seconds: Reader<number> = (typed, option) => {
  const length = parseDuration(typed, option);
  if (length <= LONGEST_SECONDS) return length;
  throw invalid(option, fieldProblems.atMost(shortDuration(LONGEST_SECONDS)));
};

export const hours: Reader<{ from: string; to: string }> = (typed, option) => {
  const span = hoursIn(typed);
  if (span) return span;
  throw invalid(option, valueProblems.expected(typed, '09:00-18:00'));
};
