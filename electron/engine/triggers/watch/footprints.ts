import * as z from 'zod';
import type { RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import type { Act } from '../../dsh/host';
import { taskShelf, type TaskShelf } from '../../features/task-shelf';
import type { RunExtension } from '../../runs/extension';
import type { WatchParts } from './watch';

const actSchema = z.object({
  kind: z.enum(['file', 'command']),
  text: z.string(),
  from: z.number(),
  to: z.number().nullable(),
});
const printSchema = z.object({ id: z.string(), acts: z.array(actSchema) });

const PRINTS_KEPT = 10;

const agentWrites = (task: Task): boolean => task.permission !== 'read-only' && !task.worktree;

/** When and how the latest runs of a watching task could have written in its workspace. */
export class Footprints {
  readonly #shelf: TaskShelf<z.output<typeof printSchema>[]>;
  /** A check is at work before anything is sent. */
  readonly #briefedAt = new Map<string, number>();

  constructor(private readonly parts: Pick<WatchParts, 'ledger' | 'tasks' | 'openRuns'>) {
    this.#shelf = taskShelf(parts, 'footprints', z.array(printSchema));
  }

  extension(watches: (task: Task) => boolean): RunExtension {
    return {
      appliesTo: watches,
      brief: ({ run }) => {
        if (!this.#briefedAt.has(run.id)) this.#briefedAt.set(run.id, Date.now());
        return Promise.resolve({});
      },
      observe: ({ run, task }, requestId, acts) => {
        const ended = acts.map((act) => ({ ...act, to: act.to ?? Date.now() }));
        if (!task.worktree) this.#add(task.id, `${run.id} ${requestId}`, ended);
      },
      ended: ({ run, task }) => {
        this.#add(task.id, run.id, this.#actsAround(run, task));
        this.#briefedAt.delete(run.id);
      },
    };
  }

  acts(taskId: string): Act[] {
    return (this.#shelf.get(taskId) ?? []).flatMap(({ acts }) => acts);
  }

  /** Who made a change after this instant is known only when the run that is at work has ended. */
  unclearSince(taskId: string): number {
    const writing = this.parts.openRuns
      .ofTask(taskId)
      .filter(({ task, activity, unseen, progress }) =>
        // A read-only run writes too, once the user has approved that.
        agentWrites(task) || (progress.mayWrite && !task.worktree)
          ? activity || !unseen
          : task.check && activity && unseen,
      );
    return Math.min(...writing.map(({ run }) => this.#startOf(run)));
  }

  #startOf({ id, sentAt }: RunSummary): number {
    return Math.min(this.#briefedAt.get(id) ?? Infinity, sentAt ? Date.parse(sentAt) : Infinity);
  }

  /** The task's own commands, and an agent whose log was never read to its end. */
  #actsAround(run: RunSummary, task: Task): Act[] {
    const [from, now] = [this.#startOf(run), Date.now()];
    const sentAt = run.sentAt ? Date.parse(run.sentAt) : now;
    const prints = (this.#shelf.get(task.id) ?? []).filter(({ id }) => id.startsWith(`${run.id} `));
    const lastActed = Math.max(
      sentAt,
      ...prints.flatMap(({ acts }) => acts.map(({ to }) => to ?? 0)),
    );
    const acts: Act[] = [];
    if (task.check && from < Infinity)
      acts.push({ kind: 'command', text: task.check.command, from, to: sentAt });
    if (agentWrites(task) && run.sentAt && (task.verify || prints.length === 0))
      acts.push({ kind: 'command', text: task.verify?.command ?? '', from: lastActed, to: null });
    return acts.map((act) => ({ ...act, to: act.to ?? now }));
  }

  #add(taskId: string, id: string, acts: Act[]): void {
    const others = (this.#shelf.get(taskId) ?? []).filter((print) => print.id !== id);
    if (acts.length > 0 || id.includes(' '))
      this.#shelf.put(taskId, [...others, { id, acts }].slice(-PRINTS_KEPT));
  }
}
