import { parseSchedule, refuseBounds, type ParseContext } from '../calendar/parse-schedule';
import { uncommented } from '../calendar/pasted/surroundings';
import { refuseTooFast, resolveSchedule, type ResolveContext } from '../calendar/resolve-schedule';
import { readZone } from '../calendar/typed-values';
import { groupsIn } from '../calendar/when-text';
import { entryOf, EVENTS, isEvent } from './events';
import type { Rule, RuleInput } from './rule';
import type { TaskContent } from './task';

/** The event that a text or a cron macro spells. Any other input stays as it is. */
export function withEventRead(input: RuleInput): RuleInput {
  const macro = input.kind === 'cron' && /[@＠]/.test(input.expression) ? input.expression : '';
  const typed = input.kind === 'text' ? input.text : macro;
  for (const entry of Object.values(EVENTS)) {
    const groups =
      groupsIn(typed, entry.form, entry.exact) ??
      groupsIn(uncommented(typed), entry.form, entry.exact);
    if (!groups) continue;
    refuseBounds(input);
    return { ...entry.read(...groups), zone: input.zone };
  }
  return input;
}

/** Checks a rule and makes it canonical. It may lie in the past, never fire or repeat fast. */
export function parseRule(typed: RuleInput, context: ParseContext): Rule {
  const input = withEventRead(typed);
  if (!isEvent(input)) return parseSchedule(input, context);
  const { zone, ...event } = entryOf(input).check?.(input) ?? input;
  return zone?.trim() ? { ...event, zone: readZone(zone) } : event;
}

/** For a rule from a file, which may well have ended. */
export function parseSavedRule(typed: RuleInput, context: ParseContext): Rule {
  const rule = parseRule(typed, context);
  if (!isEvent(rule)) refuseTooFast(rule);
  return rule;
}

/** The rule to save. The zone of `previous`, the rule being edited, stays unless one is named. */
export function resolveRule(typed: RuleInput, context: ResolveContext, previous?: Rule): Rule {
  const input = withEventRead(typed);
  const deviceZone = previous?.zone ?? context.deviceZone;
  if (isEvent(input)) return { zone: deviceZone, ...parseRule(input, context) };
  const schedule = previous && !isEvent(previous) ? previous : undefined;
  return resolveSchedule(input, { ...context, deviceZone }, schedule);
}

/** An event is stored with a zone only if that is not the device's, or a time of day is read in it. */
export function withoutIdleZone(content: TaskContent, deviceZone: string): TaskContent {
  if (!isEvent(content.rule)) return content;
  const { zone = deviceZone, ...event } = content.rule;
  const matters = zone !== deviceZone || readsTimeOfDay(content);
  return { ...content, rule: matters ? { ...event, zone } : event };
}

export const readsTimeOfDay = ({ timing, title }: Pick<TaskContent, 'timing' | 'title'>): boolean =>
  timing.mode === 'finish-by' || /\{\{[^{}]*:/.test(title ?? '');
