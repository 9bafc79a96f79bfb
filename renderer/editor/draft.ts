import type { Timing } from '../../shared/calendar/schedule';
import { LIMITS } from '../../shared/limits';
import { same } from '../../shared/same';
import { contentOf, DEFAULT_OPTIONS, fits, OPTION_NAMES, workspaceOf } from '../../shared/task';
import type { Target, TaskContent } from '../../shared/task';
import type { RuleInput } from '../../shared/task/rule';
import { wallTimeIn } from '../fields/typed';

/** A task as the editor holds it. A stored rule is also a valid input, so it stays as it came. */
export type Draft = Omit<TaskContent, 'rule'> & { rule: RuleInput };

export const blankDraft = (zone: string, workspace: string): Draft => ({
  ...DEFAULT_OPTIONS,
  name: '',
  prompt: '',
  rule: { kind: 'daily', time: '09:00', zone },
  target: { kind: 'new', workspace },
});

export const reminderDraft = (zone: string): Draft => ({
  ...blankDraft(zone, ''),
  rule: { kind: 'delay', seconds: 30 * 60, zone },
  target: { kind: 'notification' },
});

export const draftOf: (task: TaskContent) => Draft = contentOf;

/** A copy starts afresh: a time that has passed, or a count that was used up, would never fire. */
export function copyOf(task: TaskContent, suffix: string, now: number): Draft {
  const name = task.name.slice(0, LIMITS.nameLength - suffix.length) + suffix;
  const passed = (instant?: string): boolean => instant !== undefined && Date.parse(instant) <= now;
  const rule: RuleInput = { ...task.rule };
  if (rule.kind === 'once' && passed(rule.at)) {
    return { ...draftOf(task), name, rule: { kind: 'delay', seconds: 3600, zone: rule.zone } };
  }
  if ('start' in rule && passed(rule.start)) delete rule.start;
  if ('end' in rule && passed(rule.end)) delete rule.end;
  return { ...draftOf(task), name, rule };
}

/** Only what differs is sent, so an untouched rule keeps its rhythm. */
export const changesFrom = (base: Draft, draft: Draft): Partial<Draft> =>
  Object.fromEntries(
    Object.entries(draft).filter(([field, value]) => !same(base[field as keyof Draft], value)),
  );

export function targetOfKind(kind: Target['kind'], previous: Target, workspace: string): Target {
  const folder = workspaceOf(previous) ?? workspace;
  switch (kind) {
    case 'new':
      return { kind, workspace: folder };
    case 'rolling':
      return { kind, workspace: folder, renewAfter: { runs: 30 } };
    case 'existing':
      return { kind, conversationId: '' };
    case 'notification':
      return { kind };
  }
}

/**
 * What is saved is what was on screen. An option that is hidden stays as it is stored, or goes back
 * to its default if the target has changed.
 */
export function asShown(draft: Draft, stored: Draft | null = null): Draft {
  const kept = stored?.target.kind === draft.target.kind ? stored : DEFAULT_OPTIONS;
  const hidden = OPTION_NAMES.filter((name) => !fits(name, draft.target));
  const shown: Draft = {
    ...draft,
    ...Object.fromEntries(hidden.map((name) => [name, kept[name]])),
  };
  return { ...shown, timing: timingOf(shown.timing) };
}

export const timingOf = (typed: Timing): Timing =>
  typed.mode === 'finish-by' ? { ...typed, time: wallTimeIn('timing.time', typed.time) } : typed;
