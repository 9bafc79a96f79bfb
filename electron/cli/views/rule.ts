import type { Rule } from '../../../shared/task/rule';
import { whenWords } from '../../../shared/task/when-words';
import { localTime } from './time';

/** A rule in the words of `--when`. A table's worth of full sentences would need the calendar. */
export function shortRule(rule: Rule, leaderName?: string | null): string {
  if (rule.kind === 'after-task' && leaderName)
    return pattern({ ...rule, taskId: `"${leaderName}"` });
  const days = 'days' in rule && rule.days !== 'all' ? rule.days : undefined;
  return days ? `${pattern(rule)} (${days})` : pattern(rule);
}

function pattern(rule: Rule): string {
  if (rule.kind === 'once') return localTime(rule.at) ?? '';
  return (rule.kind === 'rrule' && /RRULE:(.*)/.exec(rule.text)?.[1]) || whenWords(rule);
}
