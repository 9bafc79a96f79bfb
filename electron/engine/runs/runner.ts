import PQueue from 'p-queue';
import { timeFor } from '../../../shared/head-start';
import type { RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { SECOND, toIso } from '../../../shared/time';
import type { Host } from '../dsh/host';
import type { HostLink } from '../dsh/link';
import type { Alarm } from '../jobs/alarm';
import type { Stores } from '../store/stores';
import {
  admit,
  editFor,
  hasOutlivedTask,
  isHeldByPause,
  showWait,
  situationOf,
  wasMoved,
  type AdmissionParts,
} from './admit';
import { attemptRun, outcomeOfError, Recall, type AttemptParts } from './attempt';
import { Budget } from './budget';
import { startOf } from './deferral';
import { endRun, type EndingParts } from './ending';
import type { RunExtension } from './extension';
import type { OpenRun, Outcome, Stop } from './open-run';
import type { OpenRuns } from './open-runs';
import { Outages } from './outages';
import { Preparations, type Upcoming } from './preparations';

export const AFTER_FAULT_MS = 5 * SECOND;
/** How much one pass may write before other calls get their turn. A run that goes commits by itself. */
const WRITES_PER_PASS = 100;
const WRITES_PER_BEGINNING = 4;
const CANCELLED: Stop = { state: 'cancelled', reason: 'cancelled-by-user' };

type StageParts = AdmissionParts & AttemptParts & EndingParts;
export interface RunnerParts extends Omit<
  StageParts,
  'budget' | 'outages' | 'prompts' | 'startedAt'
> {
  events: Stores['events'];
  openRuns: OpenRuns;
  link: Pick<HostLink, 'host' | 'whenConnected'>;
  alarm: Alarm;
  extensions: RunExtension[];
}

/** Lets waiting runs go when they may, and sees each attempt through to an end or back to waiting. */
export class Runner {
  readonly #parts: RunnerParts & StageParts;
  readonly #preparations: Preparations;
  /** The runs that an attempt is moving forward. */
  readonly #working = new Set<OpenRun>();
  #nextPass: Promise<void> | null = null;
  #notBefore = 0;
  /** The last pass left runs for the next. */
  #isBehind = false;
  #needsHost = { now: false, soon: false };
  #waitingForHost: AbortController | null = null;

  constructor(parts: RunnerParts) {
    const { openRuns, notices, events } = parts;
    const spending = (): RunSummary[] =>
      openRuns.all().flatMap((open) => (open.unseen ? [] : open.run));
    this.#parts = {
      ...parts,
      budget: new Budget(parts, spending),
      outages: new Outages(openRuns, notices),
      prompts: new PQueue(),
      startedAt: Date.now(),
    };
    this.#preparations = new Preparations(this.#parts);
    openRuns.onEnded((ended) => this.#extensionsOf(ended.task).forEach((it) => it.ended?.(ended)));
    events.on('runs-may-go', () => void this.dispatch());
  }

  /** Resolves when the run has ended, which for one that is at work is when DSH has stopped it. */
  async cancel(open: OpenRun, stop = CANCELLED): Promise<void> {
    open.requestStop(stop);
    // The attempt under way ends it, or else the one after, which finds the stop.
    do {
      await open.activity?.done;
      await this.dispatch();
    } while (open.activity);
  }

  /** Any number of calls in one turn of the event loop give one pass, if the clock is running. */
  dispatch(): Promise<void> {
    const { alarm } = this.#parts;
    const turn = (): Promise<unknown> =>
      this.#isBehind ? new Promise((resolve) => setImmediate(resolve)) : Promise.resolve();
    return (this.#nextPass ??= turn().then(() => {
      this.#nextPass = null;
      this.#isBehind = false;
      if (!alarm.running) return;
      const pauseMs = this.#notBefore - performance.now();
      if (pauseMs > 0) return alarm.set('runs', Date.now() + Math.ceil(pauseMs));
      try {
        this.#admitAll(Date.now());
      } catch (error) {
        this.#fault(error);
      }
    }));
  }

  /** Hears from a trigger whether DSH will soon be needed, and what to prepare. Gives what it does. */
  expect(dueSoon: boolean, imminent: Upcoming[]): Upcoming[] {
    const { openRuns, link } = this.#parts;
    const startsOnTime = ({ task, dueAt }: Upcoming): boolean =>
      openRuns.ofTask(task.id).length === 0 &&
      !this.#extensionsOf(task).some(({ decidesTarget }) => decidesTarget) &&
      startOf(this.#parts, task, dueAt, dueAt) === dueAt;
    const prepared = link.host ? imminent.filter(startsOnTime) : [];
    this.#preparations.keep(link.host, prepared, (id) => openRuns.get(id) !== undefined);
    this.#needsHost.soon = dueSoon;
    this.#askForHost();
    return prepared;
  }

  /** Lets go of every run. They stay open in the ledger, and the next start takes them up. */
  async close(): Promise<void> {
    this.#waitingForHost?.abort();
    const activities = this.#parts.openRuns.all().flatMap(({ activity }) => activity ?? []);
    for (const { abort } of activities) abort.abort(new Recall());
    await Promise.all([...activities.map(({ done }) => done), this.#preparations.close()]);
  }

  #admitAll(now: number): void {
    const parts = this.#parts;
    const host = parts.link.host?.gone.aborted ? null : parts.link.host;
    const scene = {
      now,
      hostUp: host !== null,
      working: this.#working,
      outageWaits: parts.outages.waits(now),
    };
    const changes: [OpenRun, Partial<RunSummary>][] = [];
    let wakeAt = Infinity;
    let writes = 0;
    let needsHost = false;

    // What DSH is already running takes its slot first, and what the agent has begun comes next.
    const seniority = (open: OpenRun): number => Number(open.sent) + Number(!open.unseen);
    const all = parts.openRuns.all().sort((a, b) => seniority(b) - seniority(a));
    const begun = all.filter((open) => open.holdsFolder);
    for (const open of all) {
      const { activity, progress } = open;
      const edit = editFor(parts, open);
      if (activity) {
        if (edit || isHeldByPause(parts, open, now)) activity.abort.abort(new Recall());
        continue;
      }
      if (progress.stop && !(host && open.sent)) {
        this.#end(open, progress.stop);
        continue;
      }
      if (writes >= WRITES_PER_PASS) continue;
      const isMoved = wasMoved(open, parts.tasks.get(open.task.id));
      if (isMoved || hasOutlivedTask(parts, open, now)) {
        this.#end(open, { state: 'skipped', reason: isMoved ? 'rescheduled' : 'task-ended' });
        writes += WRITES_PER_BEGINNING;
        continue;
      }
      if (edit) open.adopt(edit);
      const wait = admit(situationOf(parts, open, { ...scene, begun }));
      if (!wait) {
        this.#begin(open, host, now);
        writes += WRITES_PER_BEGINNING;
        continue;
      }
      wakeAt = Math.min(wakeAt, wait.until ?? Infinity);
      needsHost ||= wait.reason === 'host-unreachable';
      if (wait.reason !== 'queue') this.#preparations.drop(open.run.id);
      const change = showWait(open.run, wait);
      if (change) changes.push([open, change]);
      if (change || edit) writes++;
    }
    if (changes.length > 0)
      parts.ledger.transaction(() => changes.forEach(([open, change]) => open.save(change)));
    parts.alarm.set('runs', wakeAt);
    this.#isBehind = writes >= WRITES_PER_PASS;
    this.#needsHost.now = needsHost || (this.#isBehind && this.#needsHost.now);
    this.#askForHost();
    if (this.#isBehind) void this.dispatch();
  }

  #begin(open: OpenRun, host: Host | null, now: number): void {
    const parts = this.#parts;
    const { run, task } = open;
    // Only a reminder is admitted without a host.
    if (!host || task.target.kind === 'notification')
      return this.#end(open, { state: 'done', deliveredAt: toIso(now), answer: task.prompt });
    const limit = open.sent ? null : parts.budget.reached(run, task, timeFor(run, now));
    if (limit) return this.#end(open, { state: open.unseen ? 'skipped' : 'failed', reason: limit });

    this.#working.add(open);
    const extensions = this.#extensionsOf(task);
    const prepared = this.#preparations.take(run.id, task, host);
    const giveUpSlot = (): void => {
      this.#working.delete(open);
      void this.dispatch();
    };
    this.#act(open, async (signal) => {
      try {
        const outcome = await attemptRun(parts, {
          open,
          host,
          signal,
          extensions,
          prepared,
          giveUpSlot,
        });
        const settled = outcome?.attention !== 'background-job';
        if (outcome) await endRun(parts, open, outcome, { extensions, settled });
      } catch (error) {
        const outcome = parts.alarm.running ? outcomeOfError(parts, error) : null;
        if (outcome) await endRun(parts, open, outcome, { extensions, settled: false });
      }
    });
  }

  /** Ends a run without a word with DSH. */
  #end(open: OpenRun, outcome: Outcome): void {
    const extensions = this.#extensionsOf(open.task);
    this.#act(open, () => endRun(this.#parts, open, outcome, { extensions, settled: false }));
  }

  #act(open: OpenRun, work: (signal: AbortSignal) => Promise<void>): void {
    const abort = new AbortController();
    const done = work(abort.signal)
      .catch((error: unknown) => this.#fault(error))
      .finally(() => {
        open.rest();
        this.#working.delete(open);
        this.#preparations.drop(open.run.id);
        void this.dispatch();
      });
    open.activity = { abort, done };
  }

  #extensionsOf(task: Task): RunExtension[] {
    return this.#parts.extensions.filter((extension) => extension.appliesTo(task));
  }

  /** Nothing can be recorded, so nothing is begun until the ledger has been tried again. */
  #fault(error: unknown): void {
    if (!this.#parts.alarm.running) return;
    this.#parts.log.error('dispatching runs', error);
    this.#notBefore = performance.now() + AFTER_FAULT_MS;
    void this.dispatch();
  }

  /** Waiting on the link is what makes it try hard, and start DSH if it may. */
  #askForHost(): void {
    const { link } = this.#parts;
    if (!(this.#needsHost.now || (this.#needsHost.soon && !link.host))) {
      this.#waitingForHost?.abort();
      this.#waitingForHost = null;
    } else if (!this.#waitingForHost) {
      const waiting = (this.#waitingForHost = new AbortController());
      link.whenConnected(waiting.signal).then(
        () => {
          if (this.#waitingForHost === waiting) this.#waitingForHost = null;
          void this.dispatch();
        },
        () => undefined,
      );
    }
  }
}
