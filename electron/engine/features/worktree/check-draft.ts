import { worktreeProblems } from '../../../../shared/messages/worktree';
import { invalid } from '../../../../shared/refusal';
import { workspaceOf, type TaskContent } from '../../../../shared/task';
import { SECOND } from '../../../../shared/time';
import { repositoriesOf } from './fetch';
import { installedGit, otherwise } from './git';
import { draftMessages } from './messages';
import { patternsFor } from './provide';
import { pointOf, sourceOf, upstreamOf } from './source';

const PATIENCE = 10 * SECOND;

/** Refuses now what would block every run. It reaches no server. */
export async function checkDraft(env: NodeJS.ProcessEnv, content: TaskContent): Promise<void> {
  const git = installedGit(env, undefined, PATIENCE);
  const workspace = workspaceOf(content.target) ?? '';
  if (!content.worktree) {
    if ((await repositoriesOf(git, workspace)).length > 0) return;
    throw invalid('fetch', draftMessages.nothingToFetch(workspace));
  }
  const { top, prefix } = await sourceOf(git, workspace).catch((error: Error) => {
    throw invalid('worktree', draftMessages.noRepository(workspace, error.message));
  });
  if (content.copy.some((path) => patternsFor(path, top, prefix).length === 0))
    throw invalid('copy', worktreeProblems.notInside);

  const { base } = content;
  if (await pointOf(git, top, base ?? 'HEAD').catch(otherwise(null))) return;
  if (base === null) throw invalid('worktree', draftMessages.noCommit);
  if (!(await upstreamOf(git, top, base))) throw invalid('base', draftMessages.noRef(base));
}
