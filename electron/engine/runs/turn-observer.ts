import { isDeepStrictEqual } from 'node:util';
import type { RunSummary } from '../../../shared/run';
import { MINUTE, SECOND, toIso } from '../../../shared/time';
import type { Attempt } from './attempt';
import { RunStop } from './extension';
import { evidenceOf } from './outcome';
import type { Watch } from './watch';

/** A forced save takes the host's time, which just after a prompt belongs to the model request. */
const SAVE_AFTER_MS = 50;
const STORE_TIME_EVERY_MS = MINUTE;
const TIMEOUT = { state: 'timed-out', reason: 'timeout' } as const;

/** Looks after a turn that is ours and running: its record, its requests and its limits. */
export class TurnObserver {
  #unstoredMs = 0;
  #cancelled = false;

  constructor(
    private readonly attempt: Attempt,
    private readonly watch: Watch,
  ) {}

  async observe(awakeMs: number): Promise<void> {
    const { open, parts, signal } = this.attempt;
    if (!open.progress.sending?.saved) {
      await parts.prompts.onIdle();
      await this.watch.until(({ trace }) => trace.end !== null, SAVE_AFTER_MS, signal);
      if (this.watch.follower.trace.end) return this.watch.poke();
      await this.confirmDelivery();
    }
    this.#countTime(awakeMs);
    this.#record();
    this.#checkLimits();
    if (open.progress.stop) await this.#stopTurn();
    else await this.#denyOverdueRequest();
  }

  /** Delivery is recorded only once the host has the prompt on disk. */
  async confirmDelivery(): Promise<void> {
    const { open, host, parts } = this.attempt;
    const { sending } = open.progress;
    if (!sending || sending.saved) return;
    await host.save(this.watch.query.conversationId);
    const { queuedAt, startedAt } = this.watch.follower.trace;
    const deliveredAt = open.run.deliveredAt ?? toIso(queuedAt ?? Date.now());
    open.save(
      {
        state: 'running',
        reason: null,
        deliveredAt,
        startedAt: open.run.startedAt ?? toIso(startedAt ?? Date.now()),
      },
      { sending: { ...sending, saved: true } },
      () => {
        const task = parts.tasks.get(open.task.id);
        if (task) parts.cursors.update(task, Date.now(), { lastDeliveredAt: deliveredAt });
      },
    );
  }

  /** Time spent waiting for the user has a limit of its own, and is not the agent's. */
  #countTime(awakeMs: number): void {
    const { progress } = this.attempt.open;
    const [asked] = this.watch.follower.requests;
    if (asked) {
      progress.askedMs = asked.id === progress.askedId ? progress.askedMs + awakeMs : 0;
      progress.askedId = asked.id;
    } else {
      progress.workedMs += awakeMs;
    }
    this.#unstoredMs += awakeMs;
  }

  #record(): void {
    const { open } = this.attempt;
    const { trace, requests } = this.watch.follower;
    const seen: Partial<RunSummary> = {
      ...evidenceOf(trace, open.progress),
      state: requests.length > 0 ? 'needs-you' : 'running',
      reason: null,
      requests: [...requests],
    };
    if (
      this.#unstoredMs < STORE_TIME_EVERY_MS &&
      isDeepStrictEqual({ ...open.run, ...seen }, open.run)
    )
      return;
    open.save(seen);
    this.#unstoredMs = 0;
  }

  #checkLimits(): void {
    const { open, parts } = this.attempt;
    if (open.progress.stop || this.watch.follower.trace.end) return;
    const limit = parts.budget.reached(open.run, open.task, Date.now());
    if (limit) open.requestStop({ state: 'failed', reason: limit });
    if (open.progress.workedMs >= open.task.timeoutSeconds * SECOND) open.requestStop(TIMEOUT);
  }

  async #stopTurn(): Promise<void> {
    const { open, host } = this.attempt;
    const { stop } = open.progress;
    const { end, shared } = this.watch.follower.trace;
    if (!stop || end || this.#cancelled) return;
    // Once the user has joined the turn, it is theirs too, and only they may stop it.
    if (shared && stop.reason !== 'cancelled-by-user') throw new RunStop(stop.state, stop.reason);
    this.#cancelled = true;
    await host.cancelTurn(this.watch.query.conversationId);
  }

  async #denyOverdueRequest(): Promise<void> {
    const { open, host, parts } = this.attempt;
    const [asked] = this.watch.follower.requests;
    if (!asked || open.progress.askedMs < parts.settings.current.requestWaitSeconds * SECOND)
      return;
    // In a turn that the user has joined, the request may be theirs.
    if (this.watch.follower.trace.shared) return open.requestStop(TIMEOUT);
    open.save({}, { requestUnanswered: true, askedMs: 0 });
    await host.answer(this.watch.query.conversationId, asked.id, { kind: 'deny' });
  }
}
