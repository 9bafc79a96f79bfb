import { rm } from 'node:fs/promises';
import { isOpen, type RunSummary } from '../../../../shared/run';
import { workspaceOf } from '../../../../shared/task';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import { RunStop, type RunContext, type RunExtension } from '../../runs/extension';
import { inWorktree } from './messages';
import { CLOSE, placeOf, Register, type Entry, type RegisterParts } from './register';
import type { ReviewParts, Reviews } from './reviews';
import { emptyReview, workspaceIn } from './worktree';

export type WorktreeParts = RegisterParts & ReviewParts & Pick<Stores, 'settings' | 'events'>;

export interface Worktrees extends RunExtension {
  /** Loads what needs git. */
  reviews(): Promise<Reviews>;
  checkContinuable(run: RunSummary): void;
}

/** Has a run work in a copy of its repository, which the user reviews afterwards. */
export function worktrees(parts: WorktreeParts): Worktrees {
  const register = new Register(parts);
  const reviews = async (): Promise<Reviews> =>
    new (await import('./reviews')).Reviews(parts, register);

  async function create({ run, task }: RunContext, signal: AbortSignal): Promise<Entry> {
    const [{ createWorktree }, { installedGit }] = await Promise.all([
      import('./create'),
      import('./git'),
    ]);
    const key = run.id;
    const folder = register.folderOf(key);
    const git = installedGit(parts.env, signal);
    const worktree = await createWorktree(git, workspaceOf(task.target) ?? '', folder).catch(
      async (error: Error) => {
        await rm(folder, { recursive: true, force: true });
        signal.throwIfAborted();
        throw new RunStop('blocked', 'worktree-unavailable', error.message);
      },
    );
    const taskSaved = parts.tasks.get(task.id) !== undefined;
    const entry = {
      key,
      taskId: task.id,
      taskSaved,
      runIds: [run.id],
      worktree,
      place: placeOf(worktree.path),
    };
    register.save(entry, emptyReview(worktree, 'working'));
    return entry;
  }

  function settle(): void {
    for (const entry of register.shelf.values()) {
      if (!register.needsSettling(entry)) continue;
      reviews()
        .then((loaded) => loaded.settle(entry.key))
        .catch((error: unknown) => parts.log.error('settling a worktree', error));
    }
  }

  settle();
  parts.events.on('run', (run) => run.review && !isOpen(run) && settle());
  parts.events.on('task-removed', settle);
  parts.jobs.define(CLOSE, {
    work: async (closing, { key }) => (await reviews()).close(key, closing),
  });
  return {
    reviews,
    checkContinuable: (run) => register.checkContinuable(run),
    appliesTo: (task) => task.worktree,
    decidesTarget: true,
    async brief(context) {
      const { worktree } = register.entryOf(context.run) ?? (await create(context, context.signal));
      return {
        folder: workspaceIn(worktree),
        sections: [inWorktree(worktree.source)[currentLanguage(parts)]],
      };
    },
    async conclude({ run }) {
      const entry = register.entryOf(run);
      if (!entry || register.closingOf(entry)) return {};
      return { review: await (await reviews()).conclude(entry) };
    },
    ended({ run }) {
      const entry = register.entryOf(run);
      if (entry && run.review) {
        register.save({ ...entry, runIds: [...new Set([...entry.runIds, run.id])] }, run.review);
      }
    },
  };
}
