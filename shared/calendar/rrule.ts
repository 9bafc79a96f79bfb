import { invalid, type Refusal } from '../refusal';
import type { Text } from '../text';
import { DAY, SECOND, toIso } from '../time';
import { ascending, existingDay, timeOf } from './civil';
import type { DayFields, Weekday } from './fields';
import { ruleProblems } from './messages';
import type { Span } from './spans';
import { firstInstantFrom, zoneNamed } from './zone';

const FREQUENCIES = [
  'SECONDLY',
  'MINUTELY',
  'HOURLY',
  'DAILY',
  'WEEKLY',
  'MONTHLY',
  'YEARLY',
] as const;
export type Frequency = (typeof FREQUENCIES)[number];

/** RFC 5545 text, read. Null is a part that the text leaves out. */
export interface Recurrence extends DayFields {
  zone: string;
  /** DTSTART, as a reading in `zone`. */
  start: number;
  frequency: Frequency;
  interval: number;
  count: number | null;
  /** The last instant allowed. */
  until: number | null;
  weekStart: number;
  yearDays: number[] | null;
  weeks: number[] | null;
  hours: number[] | null;
  minutes: number[] | null;
  seconds: number[] | null;
  positions: number[] | null;
  excluded: Span[];
}

export const DAY_CODES = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];
const PART_NAMES =
  /^(FREQ|INTERVAL|COUNT|UNTIL|WKST|BY(SECOND|MINUTE|HOUR|DAY|MONTHDAY|YEARDAY|WEEKNO|MONTH|SETPOS))$/;

const refuse = (message: Text): Refusal => invalid('rule.text', message);

export const stampOf = (reading: number): string => toIso(reading).replace(/[-:]|\..*/g, '');

/** Reads text that `tidyRrule` has been over. Times with no zone of their own are in `zone`. */
export function parseRrule(text: string, zone: string): Recurrence {
  const lines = text.split('\n');
  const stray = lines.find((line) => !/^(DTSTART[;:]|RRULE:|EXDATE[;:])/.test(line));
  if (stray !== undefined) throw refuse(ruleProblems.rruleLine(stray));
  const only = (name: string): string => {
    const [line, ...others] = lines.filter((each) => each.startsWith(name));
    if (line === undefined || others.length > 0) throw refuse(ruleProblems.rruleOnce(name));
    return line;
  };
  const [start, ...others] = stampsOf(only('DTSTART'), zone);
  if (!start || others.length > 0) throw refuse(ruleProblems.rruleOnce('DTSTART'));
  const excluded = lines
    .filter((line) => line.startsWith('EXDATE'))
    .flatMap((line) => stampsOf(line, start.zone).map(spanOf))
    .sort((a, b) => a.from - b.from);
  const parts = readParts(only('RRULE').slice('RRULE:'.length), start.zone);
  return { zone: start.zone, start: start.reading, ...parts, excluded };
}

interface Stamp {
  zone: string;
  reading: number;
  isWholeDay: boolean;
}

export function stampsOf(line: string, defaultZone: string): Stamp[] {
  const [, name = line, parameters = '', values = ''] = /^(\w+)([^:]*):(.*)$/.exec(line) ?? [];
  let zone = defaultZone;
  for (const parameter of parameters.split(';').slice(1)) {
    if (/^VALUE=DATE(-TIME)?$/.test(parameter)) continue;
    const named = parameter.startsWith('TZID=') && zoneNamed(parameter.slice('TZID='.length));
    if (!named) throw refuse(ruleProblems.rrulePart(`${name};${parameter}`));
    zone = named;
  }
  return values.split(',').map((value) => readStamp(name, value, zone));
}

function readStamp(name: string, value: string, zone: string): Stamp {
  const [, year, month, date, hour, minute = '00', second = '00', utc] =
    /^(\d{4})(\d\d)(\d\d)(?:T([01]\d|2[0-3])([0-5]\d)([0-5]\d)(Z)?)?$/.exec(value) ?? [];
  const day = Number(year) >= 1900 ? existingDay(Number(year), Number(month), Number(date)) : null;
  if (day === null) throw refuse(ruleProblems.rruleStamp(name, value));
  const reading = day * DAY + timeOf(`${hour ?? '00'}:${minute}:${second}`);
  return { zone: utc ? 'UTC' : zone, reading, isWholeDay: hour === undefined };
}

/** The instants that a stamp stands for: none if the clocks skip it. */
function spanOf({ zone, reading, isWholeDay }: Stamp): Span {
  const from = firstInstantFrom(zone, reading);
  if (isWholeDay) return { from, to: firstInstantFrom(zone, reading + DAY) };
  return { from, to: Math.min(from + SECOND, firstInstantFrom(zone, reading + SECOND)) };
}

function readParts(line: string, zone: string): Omit<Recurrence, 'zone' | 'start' | 'excluded'> {
  const parts = new Map<string, string>();
  for (const part of line.split(';')) {
    const [name = '', value, extra] = part.split('=');
    if (!PART_NAMES.test(name) || !value || extra !== undefined) {
      throw refuse(ruleProblems.rrulePart(part));
    }
    if (parts.has(name)) throw refuse(ruleProblems.rruleOnce(name));
    parts.set(name, value);
  }
  const wrong = (name: string): Refusal =>
    refuse(ruleProblems.rrulePart(`${name}=${parts.get(name) ?? ''}`));
  const numbers = (name: string, min: number, max: number): number[] | null => {
    const values = parts.get(name)?.split(',');
    const fits = (value: string): boolean =>
      /^[+-]?\d+$/.test(value) && +value >= min && +value <= max && (+value !== 0 || min === 0);
    if (values?.every(fits) === false) throw wrong(name);
    return values ? ascending(values.map(Number)) : null;
  };
  const number = (name: string): number | null => {
    if (parts.get(name)?.includes(',')) throw wrong(name);
    return numbers(name, 1, 1e9)?.[0] ?? null;
  };

  if (!parts.has('FREQ')) throw refuse(ruleProblems.rruleOnce('FREQ'));
  const frequency = FREQUENCIES.find((each) => each === parts.get('FREQ'));
  if (!frequency) throw wrong('FREQ');
  const weekStart = DAY_CODES.indexOf(parts.get('WKST') ?? 'MO') + 1;
  if (weekStart === 0) throw wrong('WKST');
  const weeksInPeriod = frequency === 'YEARLY' && !parts.has('BYMONTH') ? 53 : 5;
  const weekdayIn = (item: string): Weekday => {
    const [, nth = 0, code = ''] = /^([+-]?0?[1-9]\d?)?([A-Z]{2})$/.exec(item) ?? [];
    if (!DAY_CODES.includes(code) || Math.abs(+nth) > weeksInPeriod) throw wrong('BYDAY');
    return { weekday: DAY_CODES.indexOf(code) + 1, nth: +nth };
  };
  const until = parts.get('UNTIL');
  const read = {
    frequency,
    interval: number('INTERVAL') ?? 1,
    count: number('COUNT'),
    until: until === undefined ? null : spanOf(readStamp('UNTIL', until, zone)).to - 1,
    weekStart,
    months: numbers('BYMONTH', 1, 12),
    monthDays: numbers('BYMONTHDAY', -31, 31),
    weekdays: parts.get('BYDAY')?.split(',').map(weekdayIn) ?? null,
    yearDays: numbers('BYYEARDAY', -366, 366),
    weeks: numbers('BYWEEKNO', -53, 53),
    hours: numbers('BYHOUR', 0, 23),
    minutes: numbers('BYMINUTE', 0, 59),
    seconds: numbers('BYSECOND', 0, 59),
    positions: numbers('BYSETPOS', -366, 366),
  };
  const clash = (a: string, b: string): Refusal => refuse(ruleProblems.rruleClash(a, b));
  if (read.count !== null && read.until !== null) throw clash('COUNT', 'UNTIL');
  if (read.weeks && frequency !== 'YEARLY') throw clash('BYWEEKNO', `FREQ=${frequency}`);
  if (read.weekdays?.some(({ nth }) => nth !== 0) && !['MONTHLY', 'YEARLY'].includes(frequency)) {
    throw clash(`BYDAY=${parts.get('BYDAY')}`, `FREQ=${frequency}`);
  }
  return read;
}

/** One property to a line, in upper case but for the zones, with no spaces and nothing folded. */
export function tidyRrule(typed: string): string {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/\\R|\\N|\r/g, '\n')
    .replace(/\n+[ \t](?!\s*(DTSTART|RRULE|EXDATE|RDATE|EXRULE|FREQ))/g, '')
    .replace(/[ \t]+(?=(DTSTART|RRULE|EXDATE|RDATE|EXRULE)\b)|(?<=\dZ?)[ \t]+(?=FREQ)/g, '\n')
    .split('\n')
    .map((line) => line.replace(/[\s"]|;\s*$/g, ''))
    .filter((line) => line !== '')
    .map((line) => (/^\w+=/.test(line) ? `RRULE:${line}` : line))
    .join('\n')
    .replace(/(?<=TZID=)[^:;\n]+/g, (name) => zoneNamed(name) ?? name);
}
