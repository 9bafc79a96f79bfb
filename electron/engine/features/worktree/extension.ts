import { rm } from 'node:fs/promises';
import { isOpen } from '../../../../shared/run';
import { workspaceOf } from '../../../../shared/task';
import { currentLanguage } from '../../store/language';
import type { Services } from '../../services';
import { RunStop, type RunContext, type RunExtension } from '../../runs/extension';
import { promptWords } from '../messages';
import { placeOf, Register, type Entry } from './register';
import type { Reviews } from './reviews';
import { emptyReview, workspaceIn } from './worktree';

export async function loadReviews(services: Services): Promise<Reviews> {
  const { Reviews } = await import('./reviews');
  return new Reviews(services);
}

/** Has a run work in a copy of its repository, which the user reviews afterwards. */
export function worktrees(services: Services): RunExtension {
  const register = new Register(services);

  async function create({ run, task }: RunContext, signal: AbortSignal): Promise<Entry> {
    const [{ createWorktree }, { installedGit }] = await Promise.all([
      import('./create'),
      import('./git'),
    ]);
    const key = run.id;
    const folder = register.folderOf(key);
    const git = installedGit(services.env, signal);
    const worktree = await createWorktree(git, workspaceOf(task.target) ?? '', folder).catch(
      async (error: Error) => {
        await rm(folder, { recursive: true, force: true });
        signal.throwIfAborted();
        throw new RunStop('blocked', 'worktree-unavailable', error.message);
      },
    );
    const taskSaved = services.tasks.get(task.id) !== undefined;
    const entry = {
      key,
      taskId: task.id,
      taskSaved,
      runIds: [run.id],
      worktree,
      place: placeOf(worktree.path),
      intent: null,
    };
    register.save(entry, emptyReview(worktree, 'working'));
    return entry;
  }

  function settle(): void {
    for (const entry of register.shelf.values()) {
      if (!register.needsSettling(entry)) continue;
      loadReviews(services)
        .then((reviews) => reviews.settle(entry.key))
        .catch((error: unknown) => services.log.error('settling a worktree', error));
    }
  }

  settle();
  services.events.on('run', (run) => run.review && !isOpen(run) && settle());
  services.events.on('task-removed', settle);
  services.events.on('host', () => register.workspacesToRemove.start());
  return {
    appliesTo: (task) => task.worktree,
    decidesTarget: true,
    async brief(context) {
      const { worktree } = register.entryOf(context.run) ?? (await create(context, context.signal));
      return {
        folder: workspaceIn(worktree),
        sections: [promptWords.inWorktree(worktree.source)[currentLanguage(services)]],
      };
    },
    async conclude({ run }) {
      const entry = register.entryOf(run);
      if (!entry || entry.intent) return {};
      return { review: await (await loadReviews(services)).conclude(entry) };
    },
    ended({ run }) {
      const entry = register.entryOf(run);
      if (entry && run.review) {
        register.save({ ...entry, runIds: [...new Set([...entry.runIds, run.id])] }, run.review);
      }
    },
  };
}
