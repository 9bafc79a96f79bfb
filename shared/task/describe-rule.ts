import { describeSchedule } from '../calendar/describe';
import type { Text } from '../text';
import { entryOf, isEvent } from './events';
import type { Rule } from './rule';

export const describeRule = (rule: Rule, leaderName?: string | null, now = Date.now()): Text =>
  isEvent(rule) ? entryOf(rule).sentence(rule, leaderName) : describeSchedule(rule, now);
