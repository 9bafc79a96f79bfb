import type { Timing } from '../calendar/schedule';
import type { InputOf } from '../commands';
import { givenFields } from '../given-fields';
import type { ModelChoice } from '../host';
import { editProblems, fieldProblems } from '../messages/fields';
import { invalid } from '../refusal';
import { changedRule, type RuleChange } from './changed-rule';
import { fieldsOf } from './fields';
import { DEFAULT_OPTIONS, OPTION_NAMES, optionNamed } from './options';
import type { OptionName, OptionWith, TaskOptions } from './options';
import { workspaceOf, type Target } from './target';
import type { TaskContent } from './task';

type Rolling = Extract<Target, { kind: 'rolling' }>;
type TargetEdit =
  | Exclude<Target, { workspace: string }>
  | { kind?: 'new' | 'rolling'; workspace?: string; renewAfter?: Rolling['renewAfter'] };

/** `false` ends that mode, and leaves another as it is. */
interface TimingEdit {
  offPeak?: boolean;
  finishBy?: string | false;
}

type InParts = OptionWith<{ kind: 'parts' }> | 'model';
export type OptionEdits = Partial<
  Omit<TaskOptions, InParts | 'timing'> & {
    [Name in InParts]: Partial<TaskOptions[Name]>;
  } & { timing: TimingEdit }
>;

/** What someone said of a task, down to single parts of its fields. */
export interface TaskEdit {
  name?: string;
  prompt?: string;
  rule?: RuleChange;
  target?: TargetEdit;
  options?: OptionEdits;
}

/** The whole fields that an edit changes. What it does not mention stays as it was `before`. */
export function changesOf(
  { name, prompt, rule = {}, target, options = {} }: TaskEdit,
  before: TaskContent | null,
): Partial<InputOf<'tasks.create'>> {
  return givenFields({
    name,
    prompt,
    rule: changedRule(before?.rule, rule),
    target: target && changedTarget(before?.target, target),
    ...changedOptions(before ?? DEFAULT_OPTIONS, options),
  });
}

export function changedOptions(before: TaskOptions, edits: OptionEdits): Partial<TaskOptions> {
  const changed = (name: OptionName): unknown => {
    const edit = edits[name];
    if (edit === null) return null;
    if (name === 'timing') return changedTiming(before.timing, edit as TimingEdit);
    if (name === 'model') return changedModel(before.model, edit as Partial<ModelChoice>);
    if (optionNamed(name).kind !== 'parts') return edit;
    return changedParts(name, before[name] as object | null, edit as object);
  };
  const given = OPTION_NAMES.filter((name) => edits[name] !== undefined);
  return Object.fromEntries(given.map((name) => [name, changed(name)]));
}

function changedTarget(before: Target | undefined, edit: TargetEdit): Target {
  if (edit.kind === 'existing' || edit.kind === 'notification') return edit;
  const workspace = edit.workspace ?? (before && workspaceOf(before));
  if (typeof workspace !== 'string') throw invalid('target.workspace', fieldProblems.missing);
  if ((edit.kind ?? before?.kind) !== 'rolling') {
    if (edit.renewAfter) throw invalid('target.renewAfter', editProblems.onlyRolling);
    return { kind: 'new', workspace };
  }
  const kept = before?.kind === 'rolling' ? before.renewAfter : {};
  const renewAfter = { ...kept, ...givenFields(edit.renewAfter ?? {}) };
  return { kind: 'rolling', workspace, renewAfter };
}

function changedTiming(before: Timing, { offPeak, finishBy }: TimingEdit): Timing {
  if (typeof finishBy === 'string') return { mode: 'finish-by', time: finishBy };
  if (offPeak) return { mode: 'off-peak' };
  const ended = (before.mode === 'finish-by' ? finishBy : offPeak) === false;
  return ended ? { mode: 'on-time' } : before;
}

/** An effort belongs to its model, so another model starts without one. */
function changedModel(before: ModelChoice | null, edit: Partial<ModelChoice>): ModelChoice {
  const { provider = before?.provider, model = before?.model } = edit;
  if (!provider || !model) throw invalid('model', editProblems.wholeModel);
  const stays = provider === before?.provider && model === before.model;
  const { effort = stays ? before.effort : null } = edit;
  return { provider, model, effort };
}

function changedParts(name: OptionName, before: object | null, edit: object): object {
  const defaults = fieldsOf(name).map((field) => [String(field.part), field.default] as const);
  const whole = { ...Object.fromEntries(defaults), ...before, ...givenFields(edit) };
  const lacking = fieldsOf(name).find(({ part }) => Reflect.get(whole, String(part)) === null);
  if (lacking) throw invalid(`${name}.${lacking.part}`, fieldProblems.missing);
  return whole;
}
