import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import type { CalendarData } from '../../../../shared/calendar/calendar-data';
import { nextOccurrences } from '../../../../shared/calendar/occurrences';
import type { ImportResult } from '../../../../shared/commands/transfer';
import { Refusal } from '../../../../shared/refusal';
import { contentOf, isPaused, workspaceOf, type Task } from '../../../../shared/task';
import { isEvent, leaderOf } from '../../../../shared/task/events';
import type { Text } from '../../../../shared/text';
import { toIso } from '../../../../shared/time';
import { lookAt } from '../../store/user-paths';
import { contentOfEntry } from './content';
import type { Row, Store } from './detect';
import { entryProblems, importNotes } from './messages';
import { readStore } from './read-store';

export interface ImportOptions {
  /** The instant after which `next` is given. Default: now. */
  after?: number;
  /** For tasks whose scheduler stored none. Default: `defaultWorkspace()`. */
  workspace?: string;
  deviceZone: string;
  calendar: CalendarData;
  /** What Belfry already has, where an engine is there to say. */
  present?: { task(id: string): Task | undefined; channels: string[] };
}

export type ImportedTask = ImportResult['tasks'][number];
type Rejection = ImportResult['rejected'][number];

const NEXT_SHOWN = 3;

/** A folder of its own, so that a task with no workspace is not pointed at the user's files. */
export const defaultWorkspace = (): string => join(homedir(), 'belfry-workspace');

/** What importing a file would give. Needs no engine and changes nothing. */
export async function previewImport(path: string, options: ImportOptions): Promise<ImportResult> {
  return noteMissingFolders(previewStore(await readStore(path), options));
}

export async function noteMissingFolders(result: ImportResult): Promise<ImportResult> {
  const note = async ({
    target,
    notes,
    lackedWorkspace,
    alreadyImported,
  }: ImportedTask): Promise<void> => {
    const folder = lackedWorkspace || alreadyImported ? null : workspaceOf(target);
    if (folder && (await lookAt(folder)) !== 'folder')
      notes.push(importNotes.workspaceMissing(folder));
  };
  await Promise.all(result.tasks.map(note));
  return result;
}

/** Every row becomes a task or a rejection. */
export function previewStore(store: Store, options: ImportOptions): ImportResult {
  const now = Date.now();
  const tasks = new Map<string, ImportedTask>();
  const rejected: Rejection[] = [];
  for (const row of store.rows) {
    let label: Label = { id: row.key, name: null };
    try {
      const raw = row.load();
      label = labelOf(raw, row);
      const task = previewRow(store, raw, label, now, options);
      if (tasks.has(task.id)) throw new Refusal('conflict', entryProblems.repeated);
      tasks.set(task.id, task);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      rejected.push(rejection(label, error));
    }
  }
  rejected.push(...checkChains(tasks, options));
  const { name, switchOff } = store.source;
  return { source: name, switchOff, tasks: [...tasks.values()], rejected };
}

type Label = Pick<Rejection, 'id' | 'name'>;

const word = z.string().min(1).optional().catch(undefined);
const labelSchema = z
  .object({ id: word, name: word, title: word, record: z.object({ title: word }).catch({}) })
  .catch({ record: {} });

function labelOf(raw: unknown, { key }: Row): Label {
  const { id, name, title, record } = labelSchema.parse(raw);
  return { id: id ?? key, name: name ?? title ?? record.title ?? null };
}

function rejection(label: Label, { problem: { field, message } }: Refusal): Rejection {
  const full = field && field !== 'path' ? entryProblems.inField(field, message) : message;
  return { ...label, reason: full.en, message: full };
}

/**
 * A task keeps the id that it had, which is how a second import knows it. An id that is not safe
 * in a path or an address gives way to its hash, and so does the content of a row with none.
 */
function idOf(stored: string | null, raw: unknown): string {
  if (stored !== null && /^[a-z\d][\w-]{0,99}$/i.test(stored)) return stored;
  return createHash('sha256')
    .update(stored ?? JSON.stringify(raw))
    .digest('hex')
    .slice(0, 32);
}

function previewRow(
  { source }: Store,
  raw: unknown,
  label: Label,
  now: number,
  { after = now, workspace = defaultWorkspace(), deviceZone, calendar, present }: ImportOptions,
): ImportedTask {
  const entry = source.read(raw, deviceZone);
  const context = { now, deviceZone, workspace: resolve(workspace), channels: present?.channels };
  const id = idOf(label.id, raw);
  // A task that is here already stays as it is, so that is how it is shown.
  const here = present?.task(id);
  const { content, notes } = here
    ? { content: contentOf(here), notes: [] as Text[] }
    : contentOfEntry(entry, context);
  const count = !here && entry.state === 'finished' ? 0 : NEXT_SHOWN;
  const { rule } = content;
  const next = isEvent(rule) ? [] : nextOccurrences(rule, after, count, calendar).map(toIso);
  const hasEnded = next.length === 0 && !isEvent(rule);
  const wasPaused = entry.state === 'paused';
  if (hasEnded) notes.push(importNotes.ended);
  else if (wasPaused && !here) notes.push(importNotes.wasPaused);
  const isActive = here !== undefined && !isPaused(here.pausedUntil, now);
  return {
    id,
    ...content,
    status: hasEnded ? 'ended' : isActive ? 'active' : 'paused',
    nextDueAt: next[0] ?? null,
    next,
    alreadyImported: here !== undefined,
    wasPaused,
    lackedWorkspace: workspaceOf(entry.target)?.trim() === '',
    notes,
  };
}

/** Takes out a task that would close a loop of tasks that start each other. */
function checkChains(tasks: Map<string, ImportedTask>, { present }: ImportOptions): Rejection[] {
  const ruleOf = (id: string): Task['rule'] | undefined =>
    (present?.task(id) ?? tasks.get(id))?.rule;
  const rejected: Rejection[] = [];
  const cleared = new Set<string>();
  for (const { id, name } of tasks.values()) {
    const chain = new Set([id]);
    let leader = leaderOf(ruleOf(id));
    for (; leader && !chain.has(leader) && !cleared.has(leader); leader = leaderOf(ruleOf(leader)))
      chain.add(leader);
    if (!leader || cleared.has(leader)) chain.forEach((each) => cleared.add(each));
    else if (leader === id) {
      tasks.delete(id);
      rejected.push(rejection({ id, name }, new Refusal('invalid', entryProblems.circular)));
    }
  }
  for (const { rule, notes } of tasks.values()) {
    const leader = leaderOf(rule);
    if (leader && !ruleOf(leader)) notes.push(importNotes.leaderMissing);
  }
  return rejected;
}
