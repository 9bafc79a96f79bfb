import { isDeepStrictEqual } from 'node:util';
import type { PendingRequest } from '../../../../shared/run';
import type { Follower, FollowQuery, PromptTrace } from '../host';
import type { Dialect, Watch } from './dialect';
import type { LogEvent } from './log/events';
import { readBack } from './log/pages';
import {
  busyAfter,
  endUnloggedTurn,
  foldEvent,
  isInTurn,
  startTracing,
  type Tracing,
} from './log/trace';
import { describeRequest } from './requests';
import { ignore } from './sharing';

/** How long a turn may log nothing between two steps before the host is asked about it. */
const FIRST_PAUSE_CHECK_MS = 200;
const LAST_PAUSE_CHECK_MS = 5000;

export interface FollowerContext {
  dialect: Dialect;
  isRunning(): Promise<boolean>;
  onChange(): void;
  onClose(): void;
}

export class PromptFollower implements Follower {
  position = -1;
  #tracing: Tracing;
  #watch: Watch | null = null;
  /** Live events wait here until the history before them has been folded. */
  #early: LogEvent[] | null = [];
  #pauseCheck: NodeJS.Timeout | undefined;
  /** Null until `start` has resolved, as nothing is told before. */
  #told: unknown[] | null = null;
  #telling: NodeJS.Immediate | null = null;

  constructor(
    readonly query: FollowQuery,
    private readonly context: FollowerContext,
  ) {
    this.#tracing = startTracing(query.requestId);
  }

  async start(): Promise<void> {
    const { dialect } = this.context;
    const { conversationId, requestId, after } = this.query;
    const watch = await dialect.watch(conversationId, {
      onEvent: (event) => this.#onEvent(event),
      onProgress: (time) => this.#onProgress(time),
      onChange: () => this.#tellSoon(),
    });
    this.#watch = watch;
    const history = await readBack(watch.newest, historyNeededFor(this.query));
    // Loading now leaves less to do when the prompt is due.
    if (after === null && !watch.loaded) await dialect.load(conversationId);

    const start = startTracing(requestId, watch.newest.projections.modelSelection?.lastUsed);
    this.position = history.at(-1)?.seq ?? -1;
    this.#tracing = [...history, ...(this.#early ?? [])].reduce(foldEvent, start);
    this.#early = null;
    await this.#checkPause(FIRST_PAUSE_CHECK_MS);
    this.#told = this.#summary();
  }

  get trace(): PromptTrace {
    return this.#tracing.trace;
  }

  get busy(): boolean {
    return this.#tracing.busy;
  }

  get requests(): PendingRequest[] {
    if (!this.#watch || !isInTurn(this.trace)) return [];
    return this.#watch.requests().map((each) => describeRequest(each, this.#tracing.calls.open));
  }

  /**
   * The host's list of jobs lags its log, and holds foreground commands too. So it counts only for
   * a job that the log does not tell of, which is known as ours by when it began.
   */
  get jobIds(): string[] {
    const { jobs: logged, trace } = this.#tracing;
    const { startedAt, endedAt } = trace;
    if (!this.#watch || startedAt === null) return [];
    const listed = this.#watch
      .jobs()
      .filter((job) => job.startedAt >= startedAt && job.startedAt <= (endedAt ?? Infinity));
    const all = new Set([...Object.keys(logged), ...listed.map(({ id }) => id)]);
    return [...all].filter((id) => logged[id] !== false);
  }

  get backgroundJobs(): number {
    return this.jobIds.length + this.#tracing.calls.subagents;
  }

  close(): void {
    clearTimeout(this.#pauseCheck);
    if (this.#telling) clearImmediate(this.#telling);
    this.#watch?.close();
    this.#watch = null;
    this.context.onClose();
  }

  #onEvent(event: LogEvent): void {
    if (this.#early) return void this.#early.push(event);
    this.#tracing = foldEvent(this.#tracing, event);
    if (event.kind === 'step-end') this.#checkPauseIn(FIRST_PAUSE_CHECK_MS);
    this.#tellSoon();
  }

  #checkPauseIn(delay: number): void {
    clearTimeout(this.#pauseCheck);
    const next = Math.min(delay * 2, LAST_PAUSE_CHECK_MS);
    // A check that fails has lost the connection, or is made up for by the next turn's start.
    this.#pauseCheck = setTimeout(() => void this.#checkPause(next).catch(ignore), delay);
  }

  /** Finds out whether a turn that is silent between two steps has ended without saying so. */
  async #checkPause(nextDelay: number): Promise<void> {
    const { pausedAt } = this.#tracing;
    const stillPaused = (): boolean => this.#watch !== null && this.#tracing.pausedAt === pausedAt;
    if (!pausedAt || !stillPaused()) return;
    if (await this.context.isRunning()) {
      if (stillPaused()) this.#checkPauseIn(nextDelay);
      return;
    }
    // The log is read again because a true end may still be on its way through the socket.
    const { events } = await this.context.dialect.readLog({ sessionId: this.query.conversationId });
    const moved = events.some(
      (event) => event.seq > pausedAt.seq && busyAfter(event) !== undefined,
    );
    if (moved || !stillPaused()) return;
    this.#tracing = endUnloggedTurn(this.#tracing);
    this.#tellSoon();
  }

  #onProgress(time: number): void {
    const { trace } = this;
    if (!isInTurn(trace)) return;
    this.#tracing = { ...this.#tracing, trace: { ...trace, lastEventAt: time } };
  }

  /** Events that arrive together are told together, so the states between them are not seen. */
  #tellSoon(): void {
    if (!this.#told) return;
    this.#telling ??= setImmediate(() => {
      this.#telling = null;
      const summary = this.#summary();
      if (isDeepStrictEqual(summary, this.#told)) return;
      this.#told = summary;
      this.context.onChange();
    });
  }

  #summary(): unknown[] {
    return [{ ...this.trace, lastEventAt: null }, this.busy, this.requests, this.backgroundJobs];
  }
}

/** Tells, page by page from the newest, when enough of the log has been read. */
function historyNeededFor({
  requestId,
  after,
}: FollowQuery): (page: readonly LogEvent[]) => boolean {
  let busyKnown = false;
  let searched = after === null;
  let passed = false;
  return (page) => {
    busyKnown ||= page.some((event) => busyAfter(event) !== undefined);
    // One page beyond `after`: a crash can shorten the log, and a resend then lies before it.
    searched ||=
      passed ||
      page.some(
        (event) =>
          event.kind === 'splice' && event.inserted.some((sent) => sent.requestId === requestId),
      );
    passed = (page[0]?.seq ?? 0) <= (after ?? 0);
    return busyKnown && searched;
  };
}
