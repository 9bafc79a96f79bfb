// Watching a sent prompt until its work has come to rest: its record, its requests and its limits.
import { isDeepStrictEqual } from 'node:util';
import type PQueue from 'p-queue';
import type { PendingRequest, RunSummary } from '../../../shared/run';
import { MINUTE, SECOND, toIso } from '../../../shared/time';
import { HostGone, type Follower } from '../dsh/host';
import type { Watch } from '../dsh/watch';
import type { Cursors } from '../store/cursors';
import type { Stores } from '../store/stores';
import type { Attempt } from './attempt';
import type { Budget } from './budget';
import { RunStop } from './extension';
import { TRESPASS, trespasses } from './guard';
import { evidenceOf, type OpenRun, type Outcome } from './open-run';
import type { Outages } from './outages';
import { nextStep, notFound, sendAgain } from './recover';
import { sendSteers } from './steer';
import { recordWithSteps } from './transcript';

export interface FollowParts extends Pick<Stores, 'ledger' | 'tasks' | 'settings'> {
  cursors: Cursors;
  budget: Budget;
  outages: Outages;
  prompts: PQueue;
}

/** `not-stopped`: it was to be stopped, and some of it goes on. Null: there is a prompt to send again. */
export type Followed = 'at-rest' | 'not-stopped' | Outcome | null;

const TICK_MS = SECOND;
/** How long DSH gets to give a prompt back before a stopped run ends without that. */
const WITHDRAWN_WITHIN_MS = 10 * SECOND;
/** A forced save takes the host's time, which just after a prompt belongs to the model request. */
const SAVE_AFTER_MS = 50;
/** DSH itself refuses a call to a tool that does not exist, this soon. */
const REFUSED_WITHIN_MS = 100;
const STORE_TIME_EVERY_MS = MINUTE;
/** A request's deadline moves with a sleep or a changed setting, and not with a late tick. */
const DEADLINE_SLACK_MS = 3 * SECOND;
const TIMEOUT = { state: 'timed-out', reason: 'timeout' } as const;

export async function follow(
  parts: FollowParts,
  attempt: Attempt,
  watch: Watch,
  sentHere: boolean,
): Promise<Followed> {
  const { open, host, signal } = attempt;
  const { conversationId } = watch.query;
  const observer = new Observer(parts, attempt, watch);
  let stage = watch.follower.trace.stage;
  let stageMs = 0;
  let stoppingMs = 0;
  let lastTick = performance.now();
  for (;;) {
    const { trace } = watch.follower;
    const { stop } = open.progress;
    // A gap of many ticks was a sleep, which counts for nothing.
    const awakeMs = Math.min(performance.now() - lastTick, 2 * TICK_MS);
    lastTick = performance.now();
    stageMs = trace.stage === stage ? stageMs + awakeMs : 0;
    stage = trace.stage;
    if (stop) stoppingMs += awakeMs;

    switch (nextStep(trace, { sentHere, stageMs, stopping: stop !== null })) {
      case 'wait':
        break;
      case 'observe':
        await observer.observe(awakeMs);
        if (observer.mustHalt) return observer.halt();
        break;
      case 'reconnect':
        host.close();
        throw new HostGone();
      case 'withdraw':
        if (!(await host.withdraw(conversationId, trace.itemId ?? ''))) break;
        // Unsaved, the withdrawal could be undone by a crash, and both prompts would run.
        await host.save(conversationId);
        return sendAgain(open);
      case 'send-again':
        await host.save(conversationId);
        return sendAgain(open);
      case 'removed-by-user':
        await host.save(conversationId);
        return { state: 'cancelled', reason: 'stopped-in-dsh' };
      case 'not-found':
        return notFound(open);
      case 'settle':
        return 'at-rest';
    }
    if (stop && stoppingMs > WITHDRAWN_WITHIN_MS) throw new RunStop(stop.state, stop.reason);
    await watch.next(TICK_MS, signal);
  }
}

/** Looks after work that is under way. A full disk stops none of this. */
class Observer {
  #unstoredMs = 0;
  /** For how long only jobs that the agent has left to themselves have been running. */
  #leftAloneMs = 0;

  constructor(
    private readonly parts: FollowParts,
    private readonly attempt: Attempt,
    private readonly watch: Watch,
  ) {}

  get #open(): OpenRun {
    return this.attempt.open;
  }

  async observe(awakeMs: number): Promise<void> {
    if (!this.#open.progress.sending?.saved) {
      await this.parts.prompts.onIdle();
      await this.watch.until(
        ({ trace }) => trace.waitingFor === null,
        SAVE_AFTER_MS,
        this.attempt.signal,
      );
      if (this.watch.follower.trace.waitingFor === null) return this.watch.poke();
      await this.#confirmDelivery();
    }
    await this.#checkTools();
    this.#countTime(awakeMs);
    this.#record();
    this.#checkLimits();
    if (!this.#open.progress.stop) await this.#denyOverdueRequest();
    if (!this.mustHalt) await sendSteers(this.attempt, this.watch);
  }

  get mustHalt(): boolean {
    const { progress } = this.#open;
    const { end, waitingFor } = this.watch.follower.trace;
    const graceMs = this.parts.settings.current.jobGraceSeconds * SECOND;
    const isOverdue =
      this.#leftAloneMs >= graceMs || progress.workedMs >= this.#open.task.timeoutSeconds * SECOND;
    if (waitingFor === null) return false;
    // Stop in DSH's own page stops only the turn, and means the run.
    if (progress.stop || progress.finished || end?.kind === 'cancelled') return true;
    return waitingFor === 'background-job' && isOverdue;
  }

  async halt(): Promise<Followed> {
    const open = this.#open;
    const { follower } = this.watch;
    const { end, answer, waitingFor } = follower.trace;
    if (end && !open.progress.stop && !open.progress.finished) {
      // Whatever the agent says on being told that its job was killed is not its answer.
      const notes =
        waitingFor === 'background-job'
          ? { notes: [...open.run.notes, 'jobs-stopped' as const] }
          : {};
      open.saveIfPossible(notes, { finished: { end, answer } });
    }
    const evenShared = open.progress.stop?.reason === 'cancelled-by-user';
    const rested = await follower.halt({
      evenShared,
      ownsConversation: open.task.target.kind === 'new',
    });
    return rested ? 'at-rest' : 'not-stopped';
  }

  /** Delivery is recorded only once the host has the prompt on disk. */
  async #confirmDelivery(): Promise<void> {
    const open = this.#open;
    const { sending } = open.progress;
    if (!sending) return;
    await this.attempt.host.save(this.watch.query.conversationId);
    const { queuedAt, startedAt } = this.watch.follower.trace;
    const deliveredAt = open.run.deliveredAt ?? toIso(queuedAt ?? Date.now());
    open.saveIfPossible(
      {
        state: 'running',
        reason: null,
        deliveredAt,
        startedAt: open.run.startedAt ?? toIso(startedAt ?? Date.now()),
      },
      { sending: { ...sending, saved: true } },
      () => {
        const task = this.parts.tasks.get(open.task.id);
        if (task) this.parts.cursors.update(task, Date.now(), { lastDeliveredAt: deliveredAt });
      },
    );
  }

  /** Time spent waiting for the user has a limit of its own, and is not the agent's. */
  #countTime(awakeMs: number): void {
    const { progress } = this.#open;
    const { requests, trace } = this.watch.follower;
    const askedId = requests[0]?.id ?? null;
    progress.askedMs = askedId && askedId === progress.askedId ? progress.askedMs + awakeMs : 0;
    progress.askedId = askedId;
    if (!askedId) progress.workedMs += awakeMs;
    this.#leftAloneMs = trace.waitingFor === 'background-job' ? this.#leftAloneMs + awakeMs : 0;
    this.#unstoredMs += awakeMs;
  }

  #record(): void {
    const open = this.#open;
    const { trace, requests } = this.watch.follower;
    this.parts.outages.noteAnswer(open, trace);
    const seen: Partial<RunSummary> = {
      ...evidenceOf(trace, open.progress),
      cost: this.parts.budget.costOf(trace, open.progress),
      state: requests.length > 0 ? 'needs-you' : 'running',
      reason: null,
      requests: this.#withDeadline(requests),
      waitingFor: trace.waitingFor,
    };
    const hasChanged =
      this.#unstoredMs >= STORE_TIME_EVERY_MS ||
      !isDeepStrictEqual({ ...open.run, ...seen }, open.run);
    recordWithSteps(open, this.watch.follower, hasChanged ? seen : null);
    if (hasChanged) this.#unstoredMs = 0;
  }

  #withDeadline([first, ...others]: PendingRequest[]): PendingRequest[] {
    if (!first) return [];
    const { run, progress } = this.#open;
    const due =
      Date.now() + this.parts.settings.current.requestWaitSeconds * SECOND - progress.askedMs;
    const shown = run.requests.find(({ id }) => id === first.id)?.deniedAt;
    const holds = shown && Math.abs(Date.parse(shown) - due) < DEADLINE_SLACK_MS;
    return [{ ...first, deniedAt: holds ? shown : toIso(due) }, ...others];
  }

  async #checkTools(): Promise<void> {
    const open = this.#open;
    const behaves = ({ trace }: Follower): boolean => trespasses(trace, open.progress).length === 0;
    if (open.progress.stop || behaves(this.watch.follower)) return;
    await this.watch.until(behaves, REFUSED_WITHIN_MS, this.attempt.signal);
    if (behaves(this.watch.follower)) this.watch.poke();
    else open.requestStop(TRESPASS);
  }

  /** Work that has given its answer is not stopped for being over a limit. */
  #checkLimits(): void {
    const open = this.#open;
    const { end, waitingFor } = this.watch.follower.trace;
    const hasAnswered =
      end?.kind === 'completed' && (waitingFor === 'waking' || waitingFor === 'background-job');
    if (open.progress.finished || waitingFor === null || hasAnswered) return;
    const limit = this.parts.budget.reached(open.run, open.task, Date.now());
    if (limit) open.requestStop({ state: 'failed', reason: limit });
    if (open.progress.workedMs >= open.task.timeoutSeconds * SECOND) open.requestStop(TIMEOUT);
  }

  async #denyOverdueRequest(): Promise<void> {
    const open = this.#open;
    const { requests, trace } = this.watch.follower;
    const [asked] = requests;
    if (!asked || open.progress.askedMs < this.parts.settings.current.requestWaitSeconds * SECOND)
      return;
    // In a turn that the user has joined, the request may be theirs.
    if (trace.shared) return open.requestStop(TIMEOUT);
    open.saveIfPossible({}, { requestUnanswered: true, askedMs: 0 });
    await this.attempt.host.answer(this.watch.query.conversationId, asked.id, { kind: 'deny' });
  }
}
