import { shortDuration } from '../duration';
import { entryOf, isEvent } from './events';
import type { Rule } from './rule';

const weekday = (day: number): string => 'montuewedthufrisatsun'.slice(day * 3 - 3, day * 3);

/** A rule in the words of `--when`, without its bounds or what saving filled in. */
export function whenWords(rule: Rule): string {
  if (isEvent(rule)) return entryOf(rule).write(rule);
  switch (rule.kind) {
    case 'once':
      return rule.at;
    case 'interval':
      return `every ${shortDuration(rule.seconds)}`;
    case 'hourly':
      return `hourly :${String(rule.minute).padStart(2, '0')}`;
    case 'daily':
      return `daily ${rule.time}`;
    case 'every-n-days':
      return `every ${rule.every} days ${rule.time}`;
    case 'weekly':
      return `weekly ${rule.weekdays.map(weekday).join()} ${rule.time}`;
    case 'monthly':
      return `monthly ${dayOfMonth(rule.on)} ${rule.time}`;
    case 'cron':
      // Both mean any day, but six fields with a ? would be taken for Quartz's.
      return rule.expression.replaceAll('?', '*');
    case 'rrule':
      return rule.text;
  }
}

function dayOfMonth(on: Extract<Rule, { kind: 'monthly' }>['on']): string {
  if (typeof on !== 'object') return String(on);
  return `${['1st', '2nd', '3rd', '4th', '5th'][on.nth - 1] ?? 'last'} ${weekday(on.weekday)}`;
}
