import type { RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { toIso } from '../../../shared/time';
import { overlaps } from './admission';
import { BLANK_RUN } from '../store/run-rows';
import { ended, retryAt, storeEnd, trackStreak } from './ending';
import { idFrom, newId, occurrenceId } from './ids';
import { OpenRun, progressSchema } from './open-run';
import type { Outcome } from './outcome';
import type { RunParts } from './parts';

/** Why a run comes to be. With an `occurrence` or an `id`, asking twice makes one run. */
export interface Cause extends Partial<
  Pick<
    RunSummary,
    'id' | 'parentRunId' | 'attempt' | 'lateReason' | 'conversationId' | 'conversationTitle'
  >
> {
  trigger: RunSummary['trigger'];
  occurrence?: number;
  dueAt?: number;
  /** It ignores pauses and does not wait for off-peak hours. */
  byUser?: boolean;
}

const SUBJECT_TO_OVERLAP: readonly RunSummary['trigger'][] = [
  'schedule',
  'boot',
  'chain',
  'manual',
];

/** The unfinished runs, and the two ends of their lives: the claim and the outcome. */
export class OpenRuns {
  readonly #byId = new Map<string, OpenRun>();
  readonly #byTask = new Map<string, OpenRun[]>();

  constructor(
    private readonly parts: RunParts,
    private readonly onChange: () => void,
  ) {
    const { ledger } = parts;
    for (const { run, progress } of ledger.runs.open()) {
      this.#add(new OpenRun(parts, run, ledger.snapshots.of(run), progressSchema.parse(progress)));
    }
  }

  get size(): number {
    return this.#byId.size;
  }

  get(id: string): OpenRun | undefined {
    return this.#byId.get(id);
  }

  /** Oldest first. */
  all(): OpenRun[] {
    return [...this.#byId.values()];
  }

  ofTask(taskId: string): readonly OpenRun[] {
    return this.#byTask.get(taskId) ?? [];
  }

  /** Claims a run, or with an outcome records one that never starts. Joins any transaction. */
  claim(task: Task, cause: Cause, outcome?: Outcome): RunSummary {
    const { ledger, events } = this.parts;
    const now = Date.now();
    const run = newRun(task, cause, now);
    const byUser = cause.byUser ?? false;
    const end =
      outcome ??
      (this.#overlaps(task, cause) ? ({ state: 'skipped', reason: 'overlap' } as const) : null);

    return ledger.transaction(() => {
      if (ledger.runs.insert(run, cause.occurrence ?? null)) {
        ledger.snapshots.put(task);
        if (end) {
          storeEnd(this.parts, { run: ended(run, end, now), task, answer: null, before: null });
        } else {
          const open = new OpenRun(this.parts, run, task, progressSchema.parse({ byUser }));
          ledger.runs.setProgress(run.id, open.progress);
          this.#add(open);
          ledger.afterRollback(() => this.#remove(open));
          ledger.afterCommit(() => {
            events.emit('run', run, task, null);
            this.onChange();
          });
        }
      }
      return ledger.runs.get(run.id) ?? run;
    });
  }

  /** Unless it is `settled`, DSH has not confirmed that any prompt of the run is over. */
  async end(open: OpenRun, outcome: Outcome, { settled }: { settled: boolean }): Promise<void> {
    const { ledger, leftovers, tasks, log } = this.parts;
    const { task } = open;
    const { sending, mayWrite } = open.progress;
    const abandoned = settled ? null : sending;
    const answer = outcome.answer ?? null;
    const current = (): RunSummary => {
      // A stop outranks any failure that comes with it, so no retry can follow a cancel.
      const stop = outcome.state === 'done' ? null : open.progress.stop;
      const known = { ...outcome, ...stop, ...(abandoned && { uncertainEffects: mayWrite }) };
      return ended(ledger.runs.get(open.run.id) ?? open.run, known, Date.now());
    };

    const added: Partial<RunSummary> = {};
    for (const extension of this.parts.extensionsOf(task)) {
      try {
        Object.assign(
          added,
          await extension.conclude?.({ run: { ...current(), ...added }, task, answer }),
        );
      } catch (error) {
        log.error('concluding a run', error);
      }
    }

    const run = { ...current(), ...added };
    ledger.transaction(() => {
      if (abandoned && run.conversationId)
        leftovers.abandon({ ...abandoned, conversationId: run.conversationId });
      this.#remove(open);
      ledger.afterRollback(() => this.#add(open));
      storeEnd(this.parts, { run, task, answer, before: open.run.state });
      const dueAt = tasks.get(task.id) ? retryAt(run, task, Date.now()) : null;
      if (dueAt === null) trackStreak(this.parts, run, Date.now());
      else
        this.claim(task, {
          id: idFrom(run.id, 'retry'),
          trigger: 'retry',
          parentRunId: run.id,
          attempt: run.attempt + 1,
          dueAt,
        });
    });
    if (abandoned) this.parts.tidy();
  }

  #overlaps(task: Task, { trigger, byUser = false }: Cause): boolean {
    if (!SUBJECT_TO_OVERLAP.includes(trigger) || task.target.kind === 'notification') return false;
    const predecessors = this.ofTask(task.id).map(({ run, sent, watch }) => ({
      unheardOf: sent && (!watch || watch.host.gone.aborted),
      deferred: run.waitingUntil !== null || run.reason === 'paused',
    }));
    return overlaps(task.overlap, byUser, predecessors);
  }

  #add(open: OpenRun): void {
    this.#byId.set(open.run.id, open);
    this.#byTask.set(open.task.id, [...this.ofTask(open.task.id), open]);
  }

  #remove(open: OpenRun): void {
    this.#byId.delete(open.run.id);
    const others = this.ofTask(open.task.id).filter((other) => other !== open);
    if (others.length > 0) this.#byTask.set(open.task.id, others);
    else this.#byTask.delete(open.task.id);
  }
}

function newRun(
  task: Task,
  { id, occurrence, dueAt, byUser, ...cause }: Cause,
  now: number,
): RunSummary {
  return {
    id: id ?? (occurrence === undefined ? newId() : occurrenceId(task.id, occurrence)),
    taskId: task.id,
    state: 'waiting',
    ...BLANK_RUN,
    ...cause,
    taskName: task.name,
    taskRevision: task.revision,
    reason: 'queue',
    dueAt: toIso(occurrence ?? dueAt ?? now),
    claimedAt: toIso(now),
  };
}
