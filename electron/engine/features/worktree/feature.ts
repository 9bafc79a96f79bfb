import { isOpen, type RunSummary } from '../../../../shared/run';
import type { TaskContent } from '../../../../shared/task';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import type { RunExtension } from '../../runs/extension';
import type { Copies, CopyParts } from './copies';
import { inWorktree } from './messages';
import { CLOSE, Register, type Entry, type RegisterParts } from './register';
import type { Reviews } from './reviews';
import { workspaceIn } from './worktree';

export type WorktreeParts = RegisterParts & CopyParts & Pick<Stores, 'events'>;

export interface Worktrees extends RunExtension {
  /** Loads what needs git. */
  reviews(): Promise<Reviews>;
  checkContinuable(run: RunSummary): void;
  /** Throws a refusal unless the task's workspace has the repositories that it needs. */
  checkDraft(content: TaskContent): Promise<void>;
}

/** Has a run work in a copy of its repository, which the user reviews afterwards. */
export function worktrees(parts: WorktreeParts): Worktrees {
  const register = new Register(parts);
  const copies = async (): Promise<Copies> =>
    new (await import('./copies')).Copies(parts, register);
  const reviews = async (): Promise<Reviews> =>
    new (await import('./reviews')).Reviews(parts, register, await copies());

  function settle(): void {
    for (const entry of register.shelf.values()) {
      if (!register.needsSettling(entry)) continue;
      copies()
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
    checkDraft: async (content) => (await import('./check-draft')).checkDraft(parts.env, content),
    appliesTo: (task) => task.worktree,
    decidesTarget: true,
    async brief(context) {
      const { worktree, from } =
        register.entryOf(context.run) ??
        (await (await import('./start')).start(parts, register, context));
      return {
        folder: workspaceIn(worktree),
        sections: [inWorktree(worktree.source, from)[currentLanguage(parts)]],
      };
    },
    async resume(context) {
      const entry = register.entryOf(context.run);
      if (entry) await (await copies()).resume(entry.key, context);
    },
    async conclude({ run }) {
      const entry = register.entryOf(run);
      if (!entry || register.closingOf(entry)) return {};
      return { review: await (await copies()).conclude(withRun(entry, run)) };
    },
    ended({ run }) {
      const entry = register.entryOf(run);
      if (entry && run.review) register.save(withRun(entry, run), run.review);
    },
  };
}

const withRun = (entry: Entry, { id }: RunSummary): Entry => ({
  ...entry,
  runIds: [...new Set([...entry.runIds, id])],
  stowed: false,
});
