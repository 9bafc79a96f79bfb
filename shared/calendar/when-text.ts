import { parseDuration, secondsIn } from '../duration';
import { LIMITS } from '../limits';
import { fieldProblems } from '../messages/fields';
import { invalid } from '../refusal';
import { modulo, range, WEEKDAY_NAMES } from './civil';
import { ruleProblems } from './messages';
import type { ScheduleInput } from './schedule-input';
import { tidy } from './typed-values';

export type StructuredInput = Exclude<ScheduleInput, { kind: 'text' }>;

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const TIME = String.raw`(?:at )?(\d\S*(?: [ap]m)?)`;

/** The first form that fits decides; it may still pass by returning null. */
const FORMS: [string, (...groups: string[]) => StructuredInput | null][] = [
  ['in (.+)', (length) => ({ kind: 'delay', seconds: parseDuration(length, 'rule.text') })],
  [String.raw`(?:once )?(?:at |on )?(\d{4}[-/].*|\d{8}t.*)`, (at) => ({ kind: 'once', at })],
  ['hourly', () => ({ kind: 'hourly', minute: 0 })],
  [
    String.raw`(?:hourly|every hour)(?: at)?[ :](\d+)`,
    (minute) => ({ kind: 'hourly', minute: Number(minute) }),
  ],
  [`(?:daily|every ?day) ${TIME}`, (time) => ({ kind: 'daily', time })],
  [
    String.raw`every (\d+) ?(?:d|days?) (?=at |\d+:|\d+ ?[ap]m)${TIME}(?: from (\S+))?`,
    (every, time, firstDay) => ({
      kind: 'every-n-days',
      every: Number(every),
      time,
      firstDay: firstDay || undefined,
    }),
  ],
  [
    'every (.+?)(?: since (.+))?',
    (length, anchor) => {
      const seconds = secondsIn(length) ?? secondsIn(`1 ${length}`);
      return seconds === null ? null : { kind: 'interval', seconds, ...(anchor && { anchor }) };
    },
  ],
  [
    `(?:monthly|every month) (?:on )?(?:the |day )?(.+?) ${TIME}`,
    (on, time) => ({ kind: 'monthly', on: dayOfMonthIn(on.toLowerCase()), time }),
  ],
  [
    `(?:weekly |every week |every |(?=week(?:day|end)))(?:on )?([a-z].*?) ${TIME}`,
    (days, time) => ({ kind: 'weekly', weekdays: weekdaysIn(days.toLowerCase()), time }),
  ],
  [String.raw`(?:cron )?([@*\d].*)`, (expression) => ({ kind: 'cron', expression })],
];

/** cmd.exe keeps single quotes, and a pasted rule may bring its own. */
const unquoted = (typed: string): string => typed.trim().replace(/^["'“‘](.*)["'”’]$/s, '$1');

/** The groups of a regular expression, if all of the text has that form. */
export const groupsIn = (typed: string, form: string, exact = false): string[] | undefined =>
  new RegExp(`^(?:${form})$`, 'i')
    .exec(exact ? unquoted(typed) : tidy(unquoted(typed)))
    ?.slice(1)
    .map((group = '') => group);

/** Tells which kind of rule a line of text is. Its values are checked later, like any other. */
export function readWhen(typed: string): StructuredInput {
  if (typed.length > LIMITS.ruleLength)
    throw invalid('rule.text', fieldProblems.tooLong(LIMITS.ruleLength));
  if (/DTSTART|RRULE|FREQ ?=/i.test(tidy(typed))) return { kind: 'rrule', text: unquoted(typed) };
  for (const [form, read] of FORMS) {
    const groups = groupsIn(typed, form);
    const input = groups && read(...groups);
    if (input) return input;
  }
  throw invalid('rule.text', ruleProblems.when(typed));
}

function weekdayIn(word: string): number {
  const stem = word.replace(/days$/, 'day');
  const index = WEEKDAY_NAMES.findIndex((name) => stem.length >= 2 && name.startsWith(stem));
  if (index < 0) throw invalid('rule.weekdays', ruleProblems.weekday(word));
  return index + 1;
}

function weekdaysIn(list: string): number[] {
  return list
    .replace(/ ?- ?/g, '-')
    .split(/[, ]and |[, ]/)
    .flatMap((item) => {
      if (/^weekdays?$/.test(item)) return range(1, 5);
      if (/^weekends?$/.test(item)) return [6, 7];
      const [first = 1, last = first] = item.split('-').map(weekdayIn);
      return range(0, modulo(last - first, 7)).map((days) => modulo(first - 1 + days, 7) + 1);
    });
}

function dayOfMonthIn(words: string): Extract<ScheduleInput, { kind: 'monthly' }>['on'] {
  const [position = '', weekday = 'day', extra] = words.split(' ');
  const number = Number(/^(\d+)(st|nd|rd|th)?$/.exec(position)?.[1]);
  const nth = position === 'last' ? -1 : ORDINALS.indexOf(position) + 1 || number;
  if (extra !== undefined) throw invalid('rule.on', ruleProblems.when(words));
  if (weekday === 'day') return nth === -1 ? 'last' : nth;
  return { nth, weekday: weekdayIn(weekday) };
}
