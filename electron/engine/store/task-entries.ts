import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { ParseContext } from '../../../shared/calendar/parse-schedule';
import { fieldProblems } from '../../../shared/messages/fields';
import { storageMessages } from '../../../shared/messages/storage';
import { invalid, Refusal, type Problem } from '../../../shared/refusal';
import { checkOptionsFit, taskSchema, type Task } from '../../../shared/task';
import { parseSavedRule } from '../../../shared/task/read-rule';
import { ruleInputSchema, type Rule } from '../../../shared/task/rule';
import { toIso } from '../../../shared/time';
import { checkTitleTemplate } from '../../../shared/title';
import { validate } from '../../../shared/validate';
import { deviceZone } from './device-zone';
import type { Found, Unchecked } from './json-store';
import { upgradeTask, type StoredTask } from './task-format';

/** An entry of `tasks.json` that cannot run. It stays in the file, to be mended there. */
export interface SetAside {
  entry: StoredTask;
  problem: Problem;
}

const fileSchema = z.strictObject({ tasks: z.array(z.looseObject({})) });
const typedRuleSchema = z.object({ rule: ruleInputSchema });

/** Judges each entry alone, and gives an edit by hand the effects of one by a command. */
export function readEntries({ found, saved, editedAt }: Unchecked): {
  tasks: Task[];
  setAside: SetAside[];
} {
  const entries = entriesOf(found);
  if (entries.length > 0 && entries.every(({ id }) => id === undefined))
    throw invalid('tasks.0.id', fieldProblems.missing);
  const known = saved && fileSchema.safeParse(saved.fields).success ? entriesOf(saved) : entries;
  const before = Map.groupBy(known, ({ id }) => id);
  const isAsSaved = (entry: StoredTask): boolean =>
    isDeepStrictEqual(entry, before.get(entry.id)?.[0]);

  const edit = { now: editedAt, deviceZone: deviceZone() };
  const sharingId = Map.groupBy(entries, ({ id }) => id);
  const tasks: Task[] = [];
  const setAside: SetAside[] = [];
  for (const entry of entries) {
    try {
      const task = isAsSaved(entry)
        ? asSaved(entry, edit)
        : asEdited(entry, before.get(entry.id)?.[0], edit);
      // Where a task was pasted as the start of another, the original keeps the id.
      const rivals = sharingId.get(entry.id) ?? [];
      if (entry !== (rivals.find(isAsSaved) ?? rivals[0]))
        throw invalid('id', storageMessages.idTaken);
      tasks.push(task);
    } catch (error) {
      const refusal = error instanceof Refusal ? error : invalid('rule', fieldProblems.malformed);
      setAside.push({ entry, problem: refusal.problem });
    }
  }
  return { tasks, setAside };
}

function entriesOf({ version, fields }: Found): StoredTask[] {
  return validate(fileSchema, fields).tasks.map((entry) => {
    try {
      return upgradeTask(entry, version);
    } catch {
      // It is too malformed to migrate, and validation will say where.
      return entry;
    }
  });
}

/** It stays as it is, but must pass the same checks: it may have been saved while set aside. */
function asSaved(entry: StoredTask, edit: ParseContext): Task {
  const edited = asEdited(entry, entry, edit);
  return taskSchema.safeParse(entry).data ?? edited;
}

function asEdited(entry: StoredTask, before: StoredTask | undefined, edit: ParseContext): Task {
  const at = toIso(edit.now);
  const task = validate(taskSchema, {
    revision: 1,
    origin: { kind: 'user' },
    proposed: false,
    pausedUntil: null,
    activeSince: at,
    createdAt: at,
    ...entry,
    rule: readRule(entry, edit),
    updatedAt: at,
  });
  checkOptionsFit(task);
  if (task.title !== null) checkTitleTemplate(task.title);
  if (!before) return { ...task, createdAt: at, activeSince: activeAgain(task, at) };
  return {
    ...task,
    revision: Math.max(task.revision, (Number(before.revision) || 0) + 1),
    ...(task.pausedUntil !== before.pausedUntil && { activeSince: activeAgain(task, at) }),
  };
}

const activeAgain = ({ pausedUntil }: Task, at: string): string =>
  pausedUntil === null || pausedUntil === 'resumed-by-hand' ? at : pausedUntil;

/** Takes whatever a command would, and names the field at fault as a command does. */
function readRule(entry: StoredTask, edit: ParseContext): Rule {
  const { rule: typed } = validate(typedRuleSchema, entry);
  // A device may be in a zone that nobody is allowed to type, such as a bare offset.
  const isOwnZone = typed.zone === edit.deviceZone;
  const rule = parseSavedRule(isOwnZone ? { ...typed, zone: undefined } : typed, edit);
  return isOwnZone ? { ...rule, zone: rule.zone ?? edit.deviceZone } : rule;
}
