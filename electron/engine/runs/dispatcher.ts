import type { RunSummary } from '../../../shared/run';
import { SECOND, toIso } from '../../../shared/time';
import type { Host } from '../dsh/host';
import type { HostLink } from '../dsh/link';
import { admit, type Situation } from './admission';
import type { Alarm } from '../jobs/alarm';
import { deferralOf } from './deferral';
import { outcomeOfError, Recall } from './attempt';
import { conduct } from './conduct';
import type { OpenRun } from './open-run';
import type { OpenRuns } from './open-runs';
import type { Outcome } from './outcome';
import type { RunParts } from './parts';
import type { Preparations } from './preparations';
import { editFor, isHeldByPause, showWait } from './waiting';

export const AFTER_FAULT_MS = 5 * SECOND;

/** Lets waiting runs go when they may, and sees each attempt through to an end or back to waiting. */
export class Dispatcher {
  /** The runs that hold a slot. */
  readonly working = new Set<OpenRun>();
  /** Whether any run is held up by the lack of a host. */
  needsHost = false;
  #nextPass: Promise<void> | null = null;
  #notBefore = 0;

  constructor(
    private readonly parts: RunParts,
    private readonly runs: OpenRuns,
    private readonly preparations: Preparations,
    private readonly link: HostLink,
    private readonly alarm: Alarm,
    private readonly onDispatched: () => void,
  ) {}

  /** Any number of calls in one turn of the event loop give one pass, if the clock is running. */
  request(): Promise<void> {
    return (this.#nextPass ??= Promise.resolve().then(() => {
      this.#nextPass = null;
      if (!this.alarm.running) return;
      const pauseMs = this.#notBefore - performance.now();
      if (pauseMs > 0) return this.alarm.set('runs', Date.now() + Math.ceil(pauseMs));
      try {
        this.#dispatch(Date.now());
      } catch (error) {
        this.#fault(error);
      }
    }));
  }

  /** Lets go of every run. They stay open in the ledger, and the next start takes them up. */
  async close(): Promise<void> {
    const activities = this.runs.all().flatMap(({ activity }) => activity ?? []);
    for (const { abort } of activities) abort.abort(new Recall());
    await Promise.all(activities.map(({ done }) => done));
  }

  #dispatch(now: number): void {
    const host = this.link.host?.gone.aborted ? null : this.link.host;
    const changes: [OpenRun, Partial<RunSummary>][] = [];
    let wakeAt = Infinity;
    this.needsHost = false;

    // Turns that DSH is already running take their slots first.
    for (const open of this.runs.all().sort((a, b) => Number(b.sent) - Number(a.sent))) {
      const { activity, progress } = open;
      const edit = editFor(this.parts, open);
      if (activity) {
        if (edit || isHeldByPause(this.parts, open, now)) activity.abort.abort(new Recall());
        continue;
      }
      if (progress.stop && !(host && open.sent)) {
        this.#end(open, progress.stop);
        continue;
      }
      if (edit) open.adopt(edit);
      const wait = admit(this.#situation(open, host !== null, now));
      if (!wait) {
        this.#begin(open, host, now);
        continue;
      }
      wakeAt = Math.min(wakeAt, wait.until ?? Infinity);
      this.needsHost ||= wait.reason === 'host-unreachable';
      if (wait.reason !== 'queue') this.preparations.drop(open.run.id);
      const change = showWait(open.run, wait);
      if (change) changes.push([open, change]);
    }
    if (changes.length > 0)
      this.parts.ledger.transaction(() => changes.forEach(([open, change]) => open.save(change)));
    this.alarm.set('runs', wakeAt);
    this.onDispatched();
  }

  #situation(open: OpenRun, hostUp: boolean, now: number): Situation {
    const { run, task, progress, sent, unseen } = open;
    const conversation = conversationOf(open);
    return {
      sent,
      needsHost: task.target.kind !== 'notification',
      hostUp,
      paused: isHeldByPause(this.parts, open, now),
      deferral: unseen ? deferralOf(this.parts, { run, task, byUser: progress.byUser }, now) : null,
      taskBusy: this.runs.ofTask(task.id).some((other) => other.activity !== null),
      conversationBusy:
        conversation !== null &&
        [...this.working].some((other) => conversationOf(other) === conversation),
      freeSlots: this.parts.settings.current.maxConcurrentRuns - this.working.size,
    };
  }

  #begin(open: OpenRun, host: Host | null, now: number): void {
    const { parts } = this;
    const { run, task } = open;
    // Only a reminder is admitted without a host.
    if (!host || task.target.kind === 'notification')
      return this.#end(open, { state: 'done', deliveredAt: toIso(now), answer: task.prompt });
    const limit = open.unseen ? parts.budget.reached(run, task, now) : null;
    if (limit) return this.#end(open, { state: 'skipped', reason: limit });

    this.working.add(open);
    const prepared = this.preparations.take(run.id, task, host);
    const freeSlot = (): void => {
      this.working.delete(open);
      void this.request();
    };
    this.#act(open, async (signal) => {
      try {
        const outcome = await conduct({ parts, open, host, signal }, prepared, freeSlot);
        if (outcome) await this.runs.end(open, outcome, { settled: true });
      } catch (error) {
        const outcome = this.alarm.running ? outcomeOfError(parts, error) : null;
        if (outcome) await this.runs.end(open, outcome, { settled: false });
      }
    });
  }

  /** Ends a run without a word with DSH. */
  #end(open: OpenRun, outcome: Outcome): void {
    this.#act(open, () => this.runs.end(open, outcome, { settled: false }));
  }

  #act(open: OpenRun, work: (signal: AbortSignal) => Promise<void>): void {
    const abort = new AbortController();
    const done = work(abort.signal)
      .catch((error: unknown) => this.#fault(error))
      .finally(() => {
        open.activity = open.watch = null;
        this.working.delete(open);
        this.preparations.drop(open.run.id);
        void this.request();
      });
    open.activity = { abort, done };
  }

  /** Nothing can be recorded, so nothing is done until the ledger has been tried again. */
  #fault(error: unknown): void {
    if (!this.alarm.running) return;
    this.parts.log.error('dispatching runs', error);
    this.#notBefore = performance.now() + AFTER_FAULT_MS;
    void this.request();
  }
}

const conversationOf = ({ run, task }: OpenRun): string | null =>
  task.target.kind === 'existing' ? task.target.conversationId : run.conversationId;
