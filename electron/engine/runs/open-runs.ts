import { LIMITS } from '../../../shared/limits';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import type { RunState, RunSummary } from '../../../shared/run';
import { shortened } from '../../../shared/shortened';
import type { Task } from '../../../shared/task';
import { text } from '../../../shared/text';
import { toIso } from '../../../shared/time';
import { BLANK_RUN } from '../store/run-rows';
import type { Stores } from '../store/stores';
import { overlaps } from './admit';
import type { EndContext } from './extension';
import { hurry, isPutOff } from './hurry';
import { joinEvent, storeInput } from './inputs';
import { newId, occurrenceId } from './ids';
import { OpenRun, progressSchema, type Outcome } from './open-run';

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
  /** For a claim made a moment ahead: the instant from which it counts. */
  asOf?: number;
  /** It ignores pauses and does not wait for off-peak hours. */
  byUser?: boolean;
  /** What an event brought, if only ''. An event is queued or merged, and never skipped. */
  input?: string;
}

/** These go on from a run that has ended, or only try a task out. */
const NEVER_OVERLAP: readonly RunSummary['trigger'][] = [
  'test',
  'retry',
  'continue',
  'reply',
  'snooze',
];

const EXCERPT_LENGTH = 400;
const DETAIL_LENGTH = 4000;

/** The unfinished runs, and the two ends of their lives: the claim and the outcome. */
export class OpenRuns {
  readonly #byId = new Map<string, OpenRun>();
  readonly #byTask = new Map<string, OpenRun[]>();
  readonly #endListeners: ((ended: EndContext) => void)[] = [];

  constructor(private readonly stores: Pick<Stores, 'ledger' | 'events' | 'log'>) {
    const { ledger } = stores;
    for (const { run, progress } of ledger.runs.open()) {
      this.#add(new OpenRun(stores, run, ledger.snapshots.of(run), progressSchema.parse(progress)));
    }
  }

  /** The listener is called inside the transaction that ends a run, to store what must follow. */
  onEnded(listener: (ended: EndContext) => void): void {
    this.#endListeners.push(listener);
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

  /** Claims a run, which starts when it may. Joins any transaction. Refuses one too many from outside. */
  start(task: Task, cause: Cause): RunSummary {
    const { ledger, events } = this.stores;
    // Whoever cannot wait, or has just mended the key, wants the run that waits and not a second one.
    const held = cause.trigger === 'manual' && this.ofTask(task.id).find(isPutOff);
    if (held && cause.input === undefined) {
      hurry(ledger, held);
      return held.run;
    }
    if (held) held.tryNow();
    const isFull = this.ofTask(task.id).length >= LIMITS.unfinishedRunsOfTask;
    const merges = isFull || task.overlap === 'skip';
    const joined = merges && joinEvent(ledger, this.ofTask(task.id).at(-1), cause);
    if (joined) return joined;
    if (this.#overlaps(task, cause))
      return this.record(task, cause, { state: 'skipped', reason: 'overlap' });
    return this.#claim(task, cause, (run) => {
      if (isFull && (cause.byUser || cause.input !== undefined))
        throw new Refusal('too-many', refusals.tooManyWaiting(LIMITS.unfinishedRunsOfTask));
      const open = new OpenRun(
        this.stores,
        run,
        task,
        progressSchema.parse({ byUser: cause.byUser ?? false }),
      );
      ledger.runs.setProgress(run.id, open.progress);
      this.#add(open);
      ledger.afterRollback(() => this.#remove(open));
      ledger.afterCommit(() => {
        events.emit('run', run, task, null);
        events.emit('runs-may-go');
      });
    });
  }

  /** Records an occurrence that does not run. */
  record(task: Task, cause: Cause, outcome: Outcome): RunSummary {
    return this.#claim(task, cause, (run) =>
      this.#storeEnd({ run: ended(run, outcome), task, answer: null }, null),
    );
  }

  /** Stores its ended record and all that follows from it. The caller holds the transaction. */
  end(open: OpenRun, run: RunSummary, answer: string | null): void {
    this.#remove(open);
    this.stores.ledger.afterRollback(() => this.#add(open));
    this.#storeEnd({ run, task: open.task, answer }, open.run.state);
  }

  #claim(task: Task, cause: Cause, ifNew: (run: RunSummary) => void): RunSummary {
    const { ledger } = this.stores;
    const run = newRun(task, cause, Date.now());
    return ledger.transaction(() => {
      if (ledger.runs.insert(run, cause.occurrence ?? null)) {
        ledger.snapshots.put(task);
        storeInput(ledger, run, cause);
        ifNew(run);
      }
      return ledger.runs.get(run.id) ?? run;
    });
  }

  #storeEnd({ task, answer, ...end }: EndContext, before: RunState | null): void {
    const { ledger, events } = this.stores;
    const run = ledger.runs.update(end.run.id, {
      ...end.run,
      unread: end.run.unread && !end.run.silent,
    });
    if (!run) return;
    ledger.runs.setProgress(run.id, null);
    if (answer !== null) ledger.runs.setText(run.id, 'answer', answer);
    ledger.runs.index(run, answer);
    ledger.usage.add(run, Date.now());
    ledger.afterCommit(() => events.emit('run', run, task, before));
    for (const listener of this.#endListeners) listener({ run, task, answer });
  }

  #overlaps(task: Task, { trigger, byUser = false, input }: Cause): boolean {
    if (input !== undefined) return false;
    if (NEVER_OVERLAP.includes(trigger) || task.target.kind === 'notification') return false;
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
  { id, occurrence, dueAt, asOf, byUser, input, ...cause }: Cause,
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
    claimedAt: toIso(asOf ?? now),
  };
}

export const excerptOf = (answer: string | null): string | null =>
  answer ? shortened(answer.trim(), EXCERPT_LENGTH) : null;

/** The record of a run that has ended this way. */
export function ended(run: RunSummary, { answer, ...outcome }: Outcome): RunSummary {
  const said = outcome.detailText;
  return {
    ...run,
    reason: null,
    waitingUntil: null,
    requests: [],
    finishedAt: toIso(Date.now()),
    unread: outcome.state !== 'skipped' && outcome.state !== 'cancelled',
    ...outcome,
    waitingFor: null,
    work: (outcome.work ?? run.work).map((item) =>
      item.state === 'running' && outcome.attention !== 'background-job'
        ? { ...item, state: 'stopped' }
        : item,
    ),
    detail: outcome.detail ? shortened(outcome.detail, DETAIL_LENGTH) : null,
    detailText: said
      ? text(shortened(said.en, DETAIL_LENGTH), shortened(said.zh, DETAIL_LENGTH))
      : null,
    excerpt: excerptOf(answer ?? null),
  };
}
