import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { ImportResult } from '../../../../shared/commands/transfer';
import { Refusal } from '../../../../shared/refusal';
import { workspaceOf, type Task } from '../../../../shared/task';
import { leaderOf } from '../../../../shared/task/events';
import type { Text } from '../../../../shared/text';
import { isSafeId } from '../../runs/ids';
import { lookAt } from '../../store/user-paths';
import { mapInSlices } from '../bulk';
import { arrivalOf, type Arrival, type ImportedTask, type ImportOptions } from './arrival';
import type { Row, Store } from './detect';
import { entryProblems, importNotes } from './messages';
import { readStore } from './read-store';

type Rejection = ImportResult['rejected'][number];

export interface Preview {
  result: ImportResult;
  arrivals: Arrival[];
}

/** What importing a file would give. Needs no engine and changes nothing. */
export async function previewImport(path: string, options: ImportOptions): Promise<ImportResult> {
  return noteWhatIsMissing((await previewStore(await readStore(path), options)).result);
}

/** Notes each workspace and each ref that this computer lacks. The task may be meant for another. */
export async function noteWhatIsMissing(result: ImportResult): Promise<ImportResult> {
  // One git at a time, however many tasks there are.
  let lastAsked = Promise.resolve<Text | null>(null);
  const note = async ({
    rule,
    target,
    notes,
    lackedWorkspace,
    alreadyImported,
    differences,
  }: ImportedTask): Promise<void> => {
    const isNews = !alreadyImported || differences.length > 0;
    const folder = lackedWorkspace || !isNews ? null : workspaceOf(target);
    if (!folder) return;
    if ((await lookAt(folder)) !== 'folder') notes.push(importNotes.workspaceMissing(folder));
    else if (rule.kind === 'commit') {
      const { refProblem } = await import('../../triggers/watch/ref');
      const place = { workspace: folder, pattern: rule.ref };
      const problem = await (lastAsked = lastAsked.then(() => refProblem(process.env, place)));
      if (problem) notes.push(problem);
    }
  };
  await Promise.all(result.tasks.map(note));
  return result;
}

/** Every row becomes a task or a rejection. */
export async function previewStore(store: Store, options: ImportOptions): Promise<Preview> {
  const now = Date.now();
  const tasks = new Map<string, Arrival>();
  const rejected: Rejection[] = [];
  await mapInSlices(store.rows, (row) => {
    let label: Label = { id: row.key, name: null };
    try {
      const raw = row.load();
      label = labelOf(raw, row);
      const entry = store.source.read(raw, options.deviceZone, row.runs);
      const id = idOf(label.id, raw);
      const arrival = arrivalOf(id, entry, store, now, options);
      if (tasks.has(id)) throw new Refusal('conflict', entryProblems.repeated);
      tasks.set(id, arrival);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      rejected.push(rejection(label, error));
    }
  });
  rejected.push(...checkChains(tasks, options));
  const { name, switchOff } = store.source;
  const arrivals = [...tasks.values()];
  return {
    arrivals,
    result: { source: name, switchOff, tasks: arrivals.map(({ shown }) => shown), rejected },
  };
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

export function rejection(label: Label, { problem: { field, message } }: Refusal): Rejection {
  const full = field && field !== 'path' ? entryProblems.inField(field, message) : message;
  return { ...label, reason: full.en, message: full };
}

/**
 * A task keeps the id that it had, which is how a second import knows it. An id that is not safe
 * in a path or an address gives way to its hash, and so does the content of a row with none.
 */
function idOf(stored: string | null, raw: unknown): string {
  if (stored !== null && isSafeId(stored)) return stored;
  return createHash('sha256')
    .update(stored ?? JSON.stringify(raw))
    .digest('hex')
    .slice(0, 32);
}

/** Takes out a task that would close a loop of tasks that start each other. */
function checkChains(tasks: Map<string, Arrival>, { present }: ImportOptions): Rejection[] {
  const ruleOf = (id: string): Task['rule'] | undefined =>
    (tasks.get(id)?.shown ?? present?.task(id))?.rule;
  const rejected: Rejection[] = [];
  const cleared = new Set<string>();
  for (const [id, { shown }] of tasks) {
    const chain = new Set([id]);
    let leader = leaderOf(ruleOf(id));
    for (; leader && !chain.has(leader) && !cleared.has(leader); leader = leaderOf(ruleOf(leader)))
      chain.add(leader);
    if (!leader || cleared.has(leader)) chain.forEach((each) => cleared.add(each));
    else if (leader === id) {
      tasks.delete(id);
      rejected.push(
        rejection({ id, name: shown.name }, new Refusal('invalid', entryProblems.circular)),
      );
    }
  }
  for (const { shown } of tasks.values()) {
    const leader = leaderOf(shown.rule);
    if (leader && !ruleOf(leader)) shown.notes.push(importNotes.leaderMissing);
  }
  return rejected;
}
