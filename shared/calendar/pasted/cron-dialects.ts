import { invalid, Refusal } from '../../refusal';
import type { Text } from '../../text';
import { WEEKDAY_NAMES } from '../civil';
import { parseCron } from '../cron';
import { ambiguous } from '../words/messages';
import { pasteCauses } from './messages';

const FIELD =
  /^(?:[\d*?,/#()lwh-]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)+$/i;

/** Whether the words are meant as cron, be it valid or not. */
export function looksLikeCron(tidied: string): boolean {
  const fields = tidied.split(' ');
  if (/^(?:@(?!every )|\*|cron ?\()/i.test(tidied)) return true;
  const isNumeric = (field: string): boolean => /^[\d*?,/()h-]+$/i.test(field);
  return (
    fields.length >= 4 &&
    fields
      .slice(0, 3)
      .every((field, index) => (index < 2 ? isNumeric(field) : FIELD.test(field))) &&
    (/[*?]/.test(tidied) || fields.every((field) => FIELD.test(field)))
  );
}

function refuse(cause: Text, ...spellings: string[]): never {
  throw invalid('rule.expression', ambiguous(cause, ...spellings));
}

function isCron(fields: string[]): boolean {
  try {
    return Boolean(parseCron(fields.join(' ')));
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** A day-of-week field with names for its numbers, given the number of Monday. */
const named = (field: string, monday: number): string =>
  field.replace(/(?<![#/\d])\d(?!\d)/g, (day) =>
    (WEEKDAY_NAMES.at((Number(day) - monday) % 7) ?? '').slice(0, 3).toUpperCase(),
  );

/** Six fields with a `?` are how Quartz writes, and its Monday is 2. It has no day 0. */
export function refuseQuartzNumbers(expression: string): void {
  const fields = expression.split(' ');
  const [day = ''] = fields.splice(5);
  if (fields[3] !== '?' || /(?<![#/\d])0|^1-7$/.test(day)) return;
  const [inQuartz, inCron] = [named(day, 2), named(day, 1)];
  if (inQuartz === inCron) return;
  const spellings = [inQuartz, inCron].map((days) => [...fields, days].join(' '));
  refuse(pasteCauses.quartz(day, inQuartz, inCron), ...spellings);
}

function refuseAws([minute, hour, date, month, day = '']: string[]): never {
  const plain = [minute, hour, date, month, named(day, 2)].join(' ').replaceAll('?', '*');
  refuse(pasteCauses.aws, `CRON_TZ=UTC ${plain}`);
}

function refuseHash(fields: string[]): never {
  const plain = fields.map((field, index) =>
    field
      .replace(/H\((\d+-\d+)\)(?=\/)/gi, '$1')
      .replace(/H\((\d+)-\d+\)/gi, '$1')
      .replace(/\bH(?=\/)/gi, '*')
      .replace(/\bH\b/gi, index < 2 ? '0' : '1'),
  );
  refuse(pasteCauses.hash, plain.join(' '));
}

/** The expression as `parseCron` takes it. What another scheduler means by it is named. */
export function plainCron(tidied: string): string {
  const [, inAws] = /^cron ?\((.*)\)$/i.exec(tidied) ?? [];
  const fields = (inAws ?? tidied).split(' ');
  if (fields.length === 6 && (inAws || fields[2] === '?' || fields[4] === '?')) refuseAws(fields);
  if (isCron(fields)) return fields.join(' ');
  if (fields.slice(0, 5).some((field) => /\bH\b/i.test(field))) refuseHash(fields);
  if (fields.slice(2, 4).some((field) => /^(?:\d+|L)W$/i.test(field))) {
    refuse(
      pasteCauses.nearestWeekday,
      'first weekday of the month 09:00',
      'last weekday of the month 09:00',
    );
  }
  const length = [6, 5, 1].find((each) => each < fields.length && isCron(fields.slice(0, each)));
  const rest = fields.slice(length).join(' ');
  if (tidied.startsWith('@reboot ')) refuse(pasteCauses.command(tidied.slice(8)), '@reboot');
  if (length === undefined) return tidied;
  const schedule = fields.slice(0, length).join(' ');
  if (length === 6 && rest === '*') return schedule;
  if (/^\d{4}[\d,/-]*$/.test(rest)) refuse(pasteCauses.year(rest), schedule);
  // A sixth field that is merely out of range is no command.
  return /^[\d*?,/#-]+$/.test(rest) ? tidied : refuse(pasteCauses.command(rest), schedule);
}
