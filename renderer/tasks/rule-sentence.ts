import { describeRule } from '../../shared/task/describe-rule';
import type { Rule } from '../../shared/task/rule';
import { useOverview } from '../state/store';
import { useText } from '../state/use-text';

/** A rule in words. Its times are those of its own zone, which is named when it is not the device's. */
export function useRuleSentence(rule: Rule, leaderName?: string | null): string {
  const sentence = useText()(describeRule(rule, leaderName));
  const { deviceZone } = useOverview();
  return (rule.zone ?? deviceZone) === deviceZone ? sentence : `${sentence} · ${rule.zone}`;
}
