import * as z from 'zod';
import { HOUR, MINUTE, SECOND } from '../../../shared/time';
import type { Shelf } from '../store/shelf';
import type { Stores } from '../store/stores';
import type { Alarm } from './alarm';
import type { JobKind, NewJob, Verdict, Worker } from './job';
import { Lanes } from './lanes';

/** Launching and catching up come before what recurs. */
const WARM_UP_MS = 20 * SECOND;

const jobSchema = z.object({
  kind: z.string(),
  key: z.string(),
  lane: z.string(),
  data: z.unknown(),
  attempts: z.number(),
  setAt: z.number(),
  dueAt: z.number(),
});
type Job = z.output<typeof jobSchema>;

/** A stored job, and what only memory knows of it, since the fault may be the disk's. */
interface Entry {
  readonly job: Job;
  turn?: Promise<void>;
  rest?: Pick<Job, 'setAt' | 'dueAt'> & { faults: number };
  /** The work is done and the disk refused its result, so only the storing is repeated. */
  verdict?: Verdict;
}

const idOf = (kind: string, key: string): string => `${kind} ${key}`;

/** All deferred work. A job is stored with whatever calls for it, and stays until it is done. */
export class JobQueue {
  /** Also for work outside the queue that must not overlap a job. */
  readonly lanes = new Lanes();
  readonly #shelf: Shelf<Job>;
  readonly #entries: Map<string, Entry>;
  readonly #workers = new Map<string, Worker<unknown>>();
  readonly #recurring: ((now: number) => void)[] = [];
  readonly #closing = new AbortController();
  readonly #createdAt = performance.now();
  #wakeAt = Infinity;

  constructor(
    private readonly stores: Pick<Stores, 'ledger' | 'log'>,
    private readonly alarm: Pick<Alarm, 'running' | 'set'>,
    /** Whether an error only means "not now", as a lost connection does. */
    private readonly isPassing: (error: unknown) => boolean,
  ) {
    this.#shelf = stores.ledger.shelf('jobs', jobSchema);
    const stored = this.#shelf.entries().sort(([, a], [, b]) => a.dueAt - b.dueAt);
    this.#entries = new Map(stored.map(([id, job]) => [id, { job }]));
  }

  /** Until a kind has its worker, its jobs wait. */
  define<Data>({ name, schema }: JobKind<Data>, worker: Worker<Data>): void {
    this.#workers.set(name, {
      ...worker,
      work: (data, attempt) => worker.work(schema.parse(data), attempt),
    });
    for (const entry of this.#entries.values()) this.#startIfDue(entry);
  }

  /** Joins the current transaction. The work never begins before the caller's next `await`. */
  add<Data>({ name }: JobKind<Data>, { key, data, lane = name, dueAt }: NewJob<Data>): void {
    const setAt = Date.now();
    const job = { kind: name, key, lane, data, attempts: 0, setAt, dueAt: dueAt ?? setAt };
    this.#store(idOf(name, key), job);
  }

  get<Data>({ name, schema }: JobKind<Data>, key: string): Data | undefined {
    const entry = this.#entries.get(idOf(name, key));
    return entry && schema.parse(entry.job.data);
  }

  all<Data>({ name, schema }: JobKind<Data>): Data[] {
    const jobs = [...this.#entries.values()].filter(({ job }) => job.kind === name);
    return jobs.map(({ job }) => schema.parse(job.data));
  }

  remove({ name }: JobKind<unknown>, key: string): void {
    if (this.#entries.has(idOf(name, key))) this.#store(idOf(name, key), null);
  }

  /** Does a kind's jobs now, due or not, if they are ready. Rejects with the first fault. */
  async finish({ name }: JobKind<unknown>, key?: string): Promise<void> {
    const wanted = [...this.#entries.values()].filter(
      ({ job }) => job.kind === name && (key === undefined || job.key === key),
    );
    const ready = wanted.filter((entry) => this.#workerOf(entry));
    await Promise.all(ready.map((entry) => this.#start(entry)));
  }

  /**
   * Work that recurs. It is not stored, and rides on the engine's wake-ups, so it costs an idle
   * engine nothing. The function that is returned does it out of turn.
   */
  every(name: string, periodMs: number, work: (now: number) => Promise<void> | void): () => void {
    let last = -Infinity;
    const run = (): void => {
      if (this.lanes.isBusy(name) || this.#closing.signal.aborted) return;
      last = Date.now();
      this.lanes.run(name, () => work(last)).catch((error: unknown) => this.#report(name, error));
    };
    // The distance counts either way, since the clock may have been set back.
    this.#recurring.push((now) => Math.abs(now - last) >= periodMs && run());
    return run;
  }

  /** For each ring of the alarm. */
  tick(): void {
    this.#wakeAt = Infinity;
    for (const entry of this.#entries.values()) this.#startIfDue(entry);
    if (performance.now() - this.#createdAt < WARM_UP_MS) return;
    for (const runIfDue of this.#recurring) runIfDue(Date.now());
  }

  /** What is under way stays stored, and is done again at the next start. */
  close(): void {
    this.#closing.abort();
  }

  #store(id: string, job: Job | null): void {
    const { ledger } = this.stores;
    const [before, entry] = [this.#entries.get(id), job && { job }];
    if (job) this.#shelf.put(id, job);
    else this.#shelf.delete(id);
    this.#entries.delete(id);
    ledger.afterRollback(() => (before ? this.#entries.set(id, before) : this.#entries.delete(id)));
    if (!entry) return;
    this.#entries.set(id, entry);
    ledger.afterCommit(() => queueMicrotask(() => this.#startIfDue(entry)));
  }

  #startIfDue(entry: Entry): void {
    if (!this.alarm.running || entry.turn || !this.#workerOf(entry)) return;
    const { setAt, dueAt } = entry.rest ?? entry.job;
    const now = Date.now();
    // A clock that was set back would stretch the wait by as much.
    if (now >= dueAt || now < setAt) this.#start(entry).catch(() => {});
    else if (dueAt < this.#wakeAt) this.alarm.set('jobs', (this.#wakeAt = dueAt));
  }

  async #start(entry: Entry): Promise<void> {
    if (entry.turn) return entry.turn;
    entry.turn = this.lanes.run(entry.job.lane, () => this.#attempt(entry));
    try {
      await entry.turn;
      delete entry.turn;
    } catch (error) {
      delete entry.turn;
      const faults = (entry.rest?.faults ?? 0) + (this.isPassing(error) ? 0 : 1);
      const wait = this.isPassing(error) ? SECOND : Math.min(faults ** 2 * MINUTE, HOUR);
      entry.rest = { faults, setAt: Date.now(), dueAt: Date.now() + wait };
      this.#report(entry.job.kind, error);
      this.#startIfDue(entry);
      throw error;
    }
  }

  async #attempt(entry: Entry): Promise<void> {
    const { job } = entry;
    const { signal } = this.#closing;
    const worker = this.#workerOf(entry);
    if (!worker) return;
    const number = job.attempts + 1;
    entry.verdict ??= (await worker.work(job.data, { key: job.key, number, signal })) ?? {};
    if (signal.aborted) return;

    const { verdict } = entry;
    const dueAt = verdict.retryAt ?? null;
    const again = dueAt === null ? null : { ...job, attempts: number, setAt: Date.now(), dueAt };
    this.stores.ledger.transaction(() => {
      verdict.record?.();
      if (this.#isCurrent(entry)) this.#store(idOf(job.kind, job.key), again);
    });
  }

  #isCurrent(entry: Entry): boolean {
    return this.#entries.get(idOf(entry.job.kind, entry.job.key)) === entry;
  }

  /** None if the job cannot be done now, or is no longer wanted. */
  #workerOf(entry: Entry): Worker<unknown> | undefined {
    if (this.#closing.signal.aborted || !this.#isCurrent(entry)) return undefined;
    const worker = this.#workers.get(entry.job.kind);
    return worker?.isReady?.(entry.job.key) === false ? undefined : worker;
  }

  #report(name: string, error: unknown): void {
    if (!this.isPassing(error) && !this.#closing.signal.aborted) this.stores.log.error(name, error);
  }
}
