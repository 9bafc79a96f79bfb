import { WINDOWS_TO_IANA_MAP } from 'windows-iana';
import { DAY, HOUR, MINUTE, SECOND } from '../time';
import { boundedCache } from './bounded-cache';
import { dayOf } from './civil';

/** A time during which a zone keeps one offset. */
export interface Period {
  from: number;
  to: number;
  offset: number;
  /** Readings before this one were already shown in the period before. */
  firstNewReading: number;
}

/** No zone has changed its offset twice within this long. */
const PROBE_STEP = 6 * DAY;
const MARGIN = PROBE_STEP / 2;
const CHUNK = 9 * PROBE_STEP;
const CHUNKS_KEPT = 256;

const zones = boundedCache<string, (near: number) => Period[]>(512);

/**
 * The periods that cover at least three days either side of an instant or reading. `Intl` answers
 * only for single instants, and slowly, so the changes are found once and kept.
 */
export function periodsOf(zone: string): (near: number) => Period[] {
  return zones(zone, () => {
    const offsetAt = offsetProbe(zone);
    const chunks = boundedCache<number, Period[]>(CHUNKS_KEPT);
    return (near) => {
      const index = Math.floor(near / CHUNK);
      return chunks(index, () =>
        findPeriods(offsetAt, index * CHUNK - MARGIN, (index + 1) * CHUNK + MARGIN),
      );
    };
  });
}

function offsetProbe(timeZone: string): (at: number) => number {
  if (timeZone === 'UTC') return () => 0;
  const format = new Intl.DateTimeFormat('en-US', {
    timeZone,
    timeZoneName: 'longOffset',
    second: 'numeric',
  });
  return (at) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT(.)(\d\d):(\d\d)(?::(\d\d))?/.exec(format.format(at)) ?? [];
    const size = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
    return sign === '+' ? size : 0 - size;
  };
}

function findPeriods(offsetAt: (at: number) => number, from: number, to: number): Period[] {
  let period: Period = { from, to, offset: offsetAt(from), firstNewReading: -Infinity };
  const periods = [period];
  for (let probe = from + PROBE_STEP; probe <= to; probe += PROBE_STEP) {
    const offset = offsetAt(probe);
    if (offset === period.offset) continue;
    let [before, change] = [probe - PROBE_STEP, probe];
    while (change - before > SECOND) {
      const middle = Math.floor((before + change) / 2 / SECOND) * SECOND;
      if (offsetAt(middle) === offset) change = middle;
      else before = middle;
    }
    period.to = change;
    const firstNewReading = change + Math.max(offset, period.offset);
    period = { from: change, to, offset, firstNewReading };
    periods.push(period);
  }
  return periods;
}

const periodAt = (zone: string, at: number): Period =>
  periodsOf(zone)(at).find((period) => at < period.to) as Period;

export const readingAt = (zone: string, at: number): number => at + periodAt(zone, at).offset;

/**
 * When the zone's clocks first show this reading or a later one: the earlier of a repeated reading,
 * and the end of the gap for a skipped one.
 */
export function firstInstantFrom(zone: string, reading: number): number {
  const periods = periodsOf(zone)(reading);
  const period = periods.find(({ to, offset }) => reading < to + offset) as Period;
  return Math.max(period.from, reading - period.offset);
}

/** The local day of an instant, and until when `midnight + time` gives that day's instants. */
export function localDayAt(
  zone: string,
  at: number,
): { day: number; midnight: number; until: number } {
  const { offset, to } = periodAt(zone, at);
  const day = dayOf(at + offset);
  const midnight = day * DAY - offset;
  return { day, midnight, until: Math.min(midnight + DAY, to) };
}

/** Each jump forward after one instant and through another, with the readings that it skips. */
export function gapsBetween(
  zone: string,
  after: number,
  through: number,
): { at: number; readings: { from: number; to: number } }[] {
  const gaps = [];
  for (let period = periodAt(zone, after); period.to <= through;) {
    const { to: at, offset } = period;
    period = periodAt(zone, at);
    if (period.offset <= offset) continue;
    gaps.push({ at, readings: { from: at + offset, to: at + period.offset } });
  }
  return gaps;
}

/** The zone's name in its proper case, or null if it names no zone. */
export function zoneNamed(name: string): string | null {
  // Intl takes offsets on some runtimes only, and reads CST as Chicago and BST as Dhaka.
  if (!/^[a-z]/i.test(name) || /^[a-z]st$/i.test(name)) return null;
  return zoneNames(name, () => {
    try {
      const known = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
      if (known.toLowerCase() === name.toLowerCase() || !name.includes('/')) return known;
      // Intl answers with outdated names, such as Asia/Calcutta for Asia/Kolkata.
      return name
        .toLowerCase()
        .replace(/\b(us|utc|gmt)\b|(?<![a-z])[a-z]/g, (s) => s.toUpperCase());
    } catch {
      return windowsZone(name);
    }
  });
}

/** Outlook names zones as Windows does. CLDR's territory 001 has the main zone of each name. */
function windowsZone(name: string): string | null {
  const letters = (words: string): string => words.toLowerCase().replace(/[ _]/g, '');
  const found = WINDOWS_TO_IANA_MAP.find(
    ({ windowsName, territory }) => territory === '001' && letters(windowsName) === letters(name),
  );
  return found?.iana[0] ?? null;
}

const zoneNames = boundedCache<string, string | null>(512);
