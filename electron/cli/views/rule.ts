import { shortDuration } from '../../../shared/duration';
import { entryOf, isEvent } from '../../../shared/task/events';
import type { Rule } from '../../../shared/task/rule';
import { localTime } from './time';

const weekday = (day: number): string => 'montuewedthufrisatsun'.slice(day * 3 - 3, day * 3);

/** A rule in the words of `--when`. A table's worth of full sentences would need the calendar. */
export function shortRule(rule: Rule, leaderName?: string | null): string {
  if (rule.kind === 'after-task' && leaderName)
    return pattern({ ...rule, taskId: `"${leaderName}"` });
  const days = 'days' in rule && rule.days !== 'all' ? rule.days : undefined;
  return days ? `${pattern(rule)} (${days})` : pattern(rule);
}

function pattern(rule: Rule): string {
  if (isEvent(rule)) return entryOf(rule).write(rule);
  switch (rule.kind) {
    case 'once':
      return localTime(rule.at) ?? '';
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
      return rule.expression;
    case 'rrule':
      return /RRULE:(.*)/.exec(rule.text)?.[1] ?? rule.text;
  }
}

function dayOfMonth(on: Extract<Rule, { kind: 'monthly' }>['on']): string {
  if (typeof on !== 'object') return String(on);
  return `${['1st', '2nd', '3rd', '4th', '5th'][on.nth - 1] ?? 'last'} ${weekday(on.weekday)}`;
}
