import { isDeepStrictEqual } from 'node:util';
import type { Landing } from '../../../../shared/landing';
import { Refusal } from '../../../../shared/refusal';
import type { RunSummary } from '../../../../shared/run';
import { HOUR, MINUTE } from '../../../../shared/time';
import type { Attempt, Verdict } from '../../jobs/job';
import type { JobQueue } from '../../jobs/queue';
import type { EndContext, RunExtension } from '../../runs/extension';
import type { Stores } from '../../store/stores';
import type { Task } from '../../../../shared/task';
import { resultOf } from '../result';
import type { Worktrees } from '../worktree/feature';
import { keyOf, Landings, runIdsOf } from './landings';
import { obstacles } from './messages';
import { goalOf, orderSchema, type Order } from './order';
import { requestText } from './request-text';

const LAND = { name: 'land', schema: orderSchema };

/** Nearly a day in all, as for a laptop that has no network at night. */
const RETRY_WAITS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR];

export interface PullRequestParts extends Pick<Stores, 'ledger' | 'notices'> {
  jobs: JobQueue;
  env: NodeJS.ProcessEnv;
}

type Wishes = Omit<Order, 'runId' | 'goal' | 'byUser'>;

/** Takes a worktree's changes to a branch, and on to a pull request, as one job for each review. */
export class PullRequests implements RunExtension {
  readonly #landings: Landings;
  /** The users who wait for a job, by its key. They hear of a failure, so no notice need tell it. */
  readonly #asked = new Map<string, PromiseWithResolvers<void>>();

  constructor(
    private readonly parts: PullRequestParts,
    private readonly worktrees: Pick<Worktrees, 'reviews'>,
  ) {
    this.#landings = new Landings(parts);
    parts.jobs.define(LAND, { work: (order, attempt) => this.#work(order, attempt) });
  }

  appliesTo(task: Task): boolean {
    return task.worktree;
  }

  ended({ run, task }: EndContext): void {
    const before = this.#landings.of(run);
    const isTrial = this.parts.ledger.runs.get(keyOf(run))?.trigger === 'test';
    const goal = goalOf(run, isTrial ? 'review' : task.land, before);
    const patchHash = run.review?.patchHash ?? undefined;
    if (goal) this.#order(run, { runId: run.id, goal, byUser: false, patchHash });
    else if (before) this.#landings.change(run, {});
  }

  /** Resolves when the request is open or offered, and otherwise throws a refusal. */
  async open(run: RunSummary, wishes: Wishes): Promise<void> {
    // What is wrong with the review itself is refused before anything is recorded.
    await (await this.worktrees.reviews()).branch(run, wishes);
    const key = keyOf(run);
    const joined = this.#asked.get(key);
    if (joined) return joined.promise;
    const asked = Promise.withResolvers<void>();
    this.#order(run, { ...wishes, runId: run.id, goal: 'pull-request', byUser: true });
    this.#asked.set(key, asked);
    await Promise.all([
      asked.promise,
      this.parts.jobs.finish(LAND, key).then(asked.resolve),
    ]).finally(() => this.#asked.delete(key));
  }

  #order(run: RunSummary, order: Order): void {
    const key = keyOf(run);
    this.parts.ledger.transaction(() => {
      this.#landings.change(run, { goal: order.goal, state: 'working', problem: null });
      this.parts.jobs.add(LAND, { key, data: order, lane: `land ${key}` });
    });
  }

  async #work(order: Order, { key, number, signal }: Attempt): Promise<Verdict> {
    const { ledger, jobs } = this.parts;
    const run = ledger.runs.get(order.runId);
    if (!run) return {};
    const refusal = await this.#land(run, order, signal).then(
      () => null,
      (error: Error) =>
        error instanceof Refusal
          ? error
          : new Refusal('unavailable', obstacles.failed(error.message.slice(0, 1000))),
    );
    const asked = order.byUser ? this.#asked.get(key) : undefined;
    const mayPass = refusal?.problem.code === 'unavailable' && !asked;
    const wait = mayPass ? RETRY_WAITS[number - 1] : undefined;
    const state: Landing['state'] = !refusal ? 'done' : wait ? 'retrying' : 'failed';
    const record = (): void => {
      // A newer order is waiting, so the landing is still at work, and that one tells how it ends.
      if (!isDeepStrictEqual(jobs.get(LAND, key), order)) return;
      const landing = this.#landings.change(run, {
        state,
        problem: refusal?.problem.message ?? null,
      });
      // The outcome of the run waits for the first attempt, and tells of its success.
      const isUntold = !asked && (refusal !== null || order.byUser || number > 1);
      if (isUntold && !run.review?.removed) this.#landings.tell(run, landing);
      else this.#landings.forget(run);
      ledger.afterCommit(() => {
        if (refusal) asked?.reject(refusal);
        jobs.tick();
      });
    };
    return { retryAt: wait ? Date.now() + wait : null, record };
  }

  async #land(run: RunSummary, order: Order, signal: AbortSignal): Promise<void> {
    const { ledger, env } = this.parts;
    const work = await (await this.worktrees.reviews()).branch(run, order);
    const note = (reached: Partial<Landing>): Landing => this.#landings.change(run, reached);
    const isSameBranch = this.#landings.of(run)?.branch === work.name;
    const before = note({
      branch: work.name,
      ...(!isSameBranch && { pushed: null, url: null, opened: false }),
    });
    if (order.goal === 'branch') return;

    const answers = runIdsOf(run).flatMap((id) => {
      const each = ledger.runs.get(id);
      return (each && resultOf(each, ledger.runs.text(id).answer)) ?? [];
    });
    const [{ publish }, { networkEnv }] = await Promise.all([
      import('./publish'),
      import('../worktree/network'),
    ]);
    const { byUser, withUnpushed = false } = order;
    const text = requestText(run, answers);
    await publish(
      { work, text, before, byUser, withUnpushed, note },
      await networkEnv(env),
      signal,
    );
  }
}
