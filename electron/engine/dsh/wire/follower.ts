import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { PendingRequest } from '../../../../shared/run';
import { SECOND } from '../../../../shared/time';
import type {
  FileChange,
  Follower,
  FollowQuery,
  HaltOptions,
  Host,
  LoggedStep,
  PromptTrace,
} from '../host';
import type { Dialect, Watch } from './dialect';
import { halt, unschedule, type Tree } from './halt';
import type { LogEvent } from './log/events';
import { historyNeededFor, readBack } from './log/pages';
import { StepReader } from './log/steps';
import { busyAfter, endUnloggedTurn, foldEvent, startTracing, type Tracing } from './log/trace';
import { withJobs, type Job } from './log/work';
import type { Session } from './replies';
import { changeAskedBy, describeRequest } from './requests';
import { ignore } from './sharing';
import { Subagents } from './subagents';
import { atWork, expectsWaking, hasBranched, isWorking, openJobs, wholeTrace } from './tree';

/** How long a turn may log nothing between two steps before the host is asked about it. */
const FIRST_PAUSE_CHECK_MS = 200;
const LAST_PAUSE_CHECK_MS = 5 * SECOND;
/** No signal covers a whole tree: all looks idle between one part's end and the next one's waking. */
const QUIET_MS = 150;
const QUIET_BEFORE_WAKING_MS = 3 * SECOND;

export interface FollowerContext {
  host: Host;
  dialect: Dialect;
  sessions: () => Promise<Session[]>;
  onChange(): void;
}

/** Follows one prompt, and all that it sets going, until that has come to rest. */
export class PromptFollower implements Follower {
  position = -1;
  newPermission: string | null = null;
  #root: Tracing;
  readonly #subagents: Subagents;
  readonly #reader: StepReader;
  readonly #untaken: LoggedStep[] = [];
  #stepCount = 0;
  #watch: Watch | null = null;
  /** Live events wait here until the history before them has been folded. */
  #early: LogEvent[] | null = [];
  #resting = false;
  /** The host died with work of the run under way, and none of that resumes. */
  #cutShort = false;
  #halting = false;
  #pauseCheck: NodeJS.Timeout | undefined;
  #restCheck: NodeJS.Timeout | undefined;
  /** Null until `start` has resolved, as nothing is told before. */
  #told: unknown[] | null = null;
  #telling: NodeJS.Immediate | null = null;

  constructor(
    private readonly query: FollowQuery,
    private readonly context: FollowerContext,
  ) {
    this.#root = startTracing(query.requestId);
    const onStep = (step: LoggedStep): void => {
      this.#untaken.push(step);
      this.#stepCount++;
    };
    this.#reader = new StepReader(query.conversationId, 0, onStep);
    this.#subagents = new Subagents(
      context.dialect,
      context.sessions,
      () => this.#onNews(),
      onStep,
    );
  }

  async start(): Promise<void> {
    const { dialect } = this.context;
    const { conversationId, requestId, after, isNew } = this.query;
    const watch = await dialect.watch(conversationId, {
      onEvent: (event) => this.#onEvent(event),
      onProgress: (time) => this.#onProgress(time),
      onChange: () => this.#tellSoon(),
    });
    this.#watch = watch;
    const history = await readBack(watch.newest, historyNeededFor(this.query));
    // Loading now leaves less to do when the prompt is due.
    if (after === null && !isNew && !watch.loaded) await dialect.load(conversationId);

    this.#root = startTracing(requestId, watch.newest.projections.modelSelection?.lastUsed);
    this.position = history.at(-1)?.seq ?? -1;
    for (const event of [...history, ...(this.#early ?? [])]) this.#fold(event);
    this.#early = null;
    await this.#checkPause(FIRST_PAUSE_CHECK_MS);
    if (hasBranched(this.#root)) await this.#findWhatIsLeft();
    this.#told = this.#summary();
  }

  get trace(): PromptTrace {
    const resting = this.#resting || !hasBranched(this.#root);
    const trace = wholeTrace(this.#root, this.#subagents.all(), resting);
    return this.#cutShort && trace.end ? { ...trace, end: { kind: 'interrupted' } } : trace;
  }

  get busy(): boolean {
    return this.#root.turn !== 'none';
  }

  get requests(): PendingRequest[] {
    if (!this.#watch || this.#root.turn !== 'ours') return [];
    return this.#watch.requests().map((each) => describeRequest(each, this.#root.work.calls.open));
  }

  get isSteerable(): boolean {
    const { turn, trace } = this.#root;
    if (trace.stage !== 'seen' || this.#cutShort) return false;
    return turn === 'ours' ? !trace.shared : turn === 'none' && trace.end?.kind === 'completed';
  }

  takeSteps(): LoggedStep[] {
    return this.#untaken.splice(0);
  }

  changeAskedBy(requestId: string): FileChange | null {
    const request = this.#watch?.requests().find(({ id }) => id === requestId);
    return request ? changeAskedBy(request, this.#root.work.calls.open) : null;
  }

  async withdrawSteers(): Promise<void> {
    for (const { id } of this.#root.slots.filter(({ isSteer }) => isSteer))
      await this.context.host.withdraw(this.query.conversationId, id);
  }

  halt(options: HaltOptions): Promise<boolean> {
    this.#halting = true;
    this.#markJobs(openJobs(this.#root), { ending: 'stopped' });
    return halt(this.context, options, {
      look: () => this.#tree(),
      waitingFor: () => this.trace.waitingFor,
      dropTheDead: () => this.#dropTheDead('cancelled'),
    });
  }

  unschedule(): Promise<void> {
    return unschedule(this.context.host, this.#tree());
  }

  close(): void {
    clearTimeout(this.#pauseCheck);
    clearTimeout(this.#restCheck);
    if (this.#telling) clearImmediate(this.#telling);
    this.#subagents.close();
    this.#watch?.close();
    this.#watch = null;
  }

  #tree(): Tree {
    const subagents = this.#subagents.all();
    return { sessionId: this.query.conversationId, root: this.#root, subagents };
  }

  #fold(event: LogEvent): void {
    const isNew = event.seq > this.#root.seq;
    this.#root = foldEvent(this.#root, event);
    // Once the user has joined a turn, what is said in it is theirs.
    if (isNew && this.#root.turn === 'ours' && !this.#root.trace.shared) this.#reader.read(event);
  }

  #onEvent(event: LogEvent): void {
    if (event.kind === 'permission') this.newPermission = event.preset;
    if (this.#early) return void this.#early.push(event);
    this.#fold(event);
    if (event.kind === 'step-end') this.#checkPauseIn(FIRST_PAUSE_CHECK_MS);
    if (
      event.kind === 'result' &&
      !this.context.dialect.logsSubagents &&
      this.#root.work.delegating.at(-1)?.to === event.time
    )
      void this.#findUnlogged().catch(ignore);
    // The user's own turn may stream for long, and says nothing of the run.
    if (this.#root.turn !== 'theirs' || event.kind === 'splice' || event.kind === 'job-end')
      this.#onNews();
    else this.#tellSoon();
  }

  /** Whatever happens in the tree starts the quiet time anew. */
  #onNews(): void {
    if (!this.#watch) return;
    this.#subagents.follow(this.query.conversationId, this.#root.work);
    this.#resting = false;
    clearTimeout(this.#restCheck);
    const subagents = this.#subagents.all();
    if (hasBranched(this.#root) && !atWork(this.#root, subagents)) {
      const isPatient = !this.#halting && !this.#cutShort && expectsWaking(this.#root, subagents);
      const rest = (): void => {
        this.#resting = true;
        this.#tellSoon();
      };
      this.#restCheck = setTimeout(rest, isPatient ? QUIET_BEFORE_WAKING_MS : QUIET_MS);
    }
    this.#tellSoon();
  }

  /** The log says what was under way, and only the host can say whether it still is. */
  async #findWhatIsLeft(): Promise<void> {
    this.#subagents.follow(this.query.conversationId, this.#root.work);
    if (!this.context.dialect.logsSubagents) await this.#findUnlogged();
    await this.#subagents.whenRead();
    // Not any event is a waking: a restarted host logs some on merely loading the conversation.
    const { trace, slots } = this.#root;
    const died = await this.#dropTheDead('interrupted');
    const isOwed = (): boolean => {
      const subagents = this.#subagents.all();
      return (
        this.#root.trace === trace &&
        this.#root.slots === slots &&
        !atWork(this.#root, subagents) &&
        expectsWaking(this.#root, subagents)
      );
    };
    if (!died && isOwed()) await sleep(QUIET_BEFORE_WAKING_MS);
    this.#cutShort = died || isOwed();
    this.#onNews();
  }

  /** Ends the subagents and jobs that the log has open and the host does not run. True if any. */
  async #dropTheDead(how: 'interrupted' | 'cancelled'): Promise<boolean> {
    const seqs = new Map(this.#subagents.all().map((each) => [each, each.story.seq]));
    const running = (await this.context.sessions()).filter((each) => each.running);
    const alive = new Set([
      ...running.map((it) => it.sessionId),
      ...(this.#watch?.jobs() ?? []).map(({ id }) => id),
    ]);
    const unlisted = openJobs(this.#root).filter((id) => !alive.has(id));
    const silent = this.#subagents.all().filter((each) => isWorking(each) && !alive.has(each.id));
    if (unlisted.length + silent.length === 0) return false;

    // Its end may still be on its way through the socket.
    await sleep(SECOND / 2);
    const subagents = silent.filter((each) => isWorking(each) && each.story.seq === seqs.get(each));
    for (const subagent of subagents) this.#subagents.declareEnded(subagent, how);
    const isDead = (id: string): boolean =>
      unlisted.includes(id) && !this.#watch?.jobs().some((job) => job.id === id);
    const dead = openJobs(this.#root).filter(isDead);
    this.#markJobs(dead, { open: false, ending: 'stopped' });
    return subagents.length + dead.length > 0;
  }

  #markJobs(ids: string[], change: Partial<Job>): void {
    this.#root = { ...this.#root, work: withJobs(this.#root.work, ids, change) };
    this.#onNews();
  }

  async #findUnlogged(): Promise<void> {
    const { conversationId } = this.query;
    for (const { sessionId, parentSessionId, updatedAt } of await this.context.sessions()) {
      const isOurs = this.#root.work.delegating.some(
        ({ from, to }) => from <= updatedAt && updatedAt <= to,
      );
      if (parentSessionId === conversationId && isOurs)
        this.#subagents.add(conversationId, sessionId);
    }
  }

  #checkPauseIn(delay: number): void {
    clearTimeout(this.#pauseCheck);
    const next = Math.min(delay * 2, LAST_PAUSE_CHECK_MS);
    // A check that fails has lost the connection, or is made up for by the next turn's start.
    this.#pauseCheck = setTimeout(() => void this.#checkPause(next).catch(ignore), delay);
  }

  /** Finds out whether a turn that is silent between two steps has ended without saying so. */
  async #checkPause(nextDelay: number): Promise<void> {
    const { conversationId: sessionId } = this.query;
    const { pausedAt } = this.#root;
    const stillPaused = (): boolean => this.#watch !== null && this.#root.pausedAt === pausedAt;
    if (!pausedAt || !stillPaused()) return;
    if (
      (await this.context.sessions()).some((each) => each.sessionId === sessionId && each.running)
    ) {
      if (stillPaused()) this.#checkPauseIn(nextDelay);
      return;
    }
    // The log is read again because a true end may still be on its way through the socket.
    const { events } = await this.context.dialect.readLog({ sessionId });
    const moved = events.some(
      (event) => event.seq > pausedAt.seq && busyAfter(event) !== undefined,
    );
    if (moved || !stillPaused()) return;
    this.#root = endUnloggedTurn(this.#root);
    this.#onNews();
  }

  #onProgress(lastEventAt: number): void {
    if (this.#root.turn === 'ours')
      this.#root = { ...this.#root, trace: { ...this.#root.trace, lastEventAt } };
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
    return [{ ...this.trace, lastEventAt: null }, this.busy, this.requests, this.#stepCount];
  }
}
