import type { reviewCommands } from '../../../shared/commands/reviews';
import type { Run, RunSummary } from '../../../shared/run';
import type { PullRequests } from '../features/pull-request/feature';
import type { Worktrees } from '../features/worktree/feature';
import type { Reviews } from '../features/worktree/reviews';
import type { Stores } from '../store/stores';
import { requireRun, wholeRun } from '../tasks/records';
import type { Handlers } from './handler';

export function reviewHandlers(
  parts: Pick<Stores, 'ledger'> & {
    worktrees: Pick<Worktrees, 'reviews'>;
    pullRequests: Pick<PullRequests, 'open'>;
  },
): Handlers<typeof reviewCommands> {
  async function decide(
    id: string,
    act: (reviews: Reviews, run: RunSummary) => Promise<unknown>,
  ): Promise<Run> {
    await act(await parts.worktrees.reviews(), requireRun(parts, id));
    return wholeRun(parts, requireRun(parts, id));
  }

  return {
    'review.diff': async ({ id }) => (await parts.worktrees.reviews()).diff(requireRun(parts, id)),
    'review.accept': ({ id, patchHash }) =>
      decide(id, (reviews, run) => reviews.accept(run, patchHash)),
    'review.list': async () => (await parts.worktrees.reviews()).list(),
    'review.branch': ({ id, name, patchHash, withUncommitted }) =>
      decide(id, (reviews, run) => reviews.branch(run, { name, patchHash, withUncommitted })),
    'review.pr': ({ id, requestId, ...wishes }) =>
      decide(id, (_, run) => parts.pullRequests.open(run, wishes)),
    'review.keep': ({ id }) => decide(id, (reviews, run) => reviews.keep(run)),
    'review.discard': ({ id }) => decide(id, (reviews, run) => reviews.discard(run)),
  };
}
