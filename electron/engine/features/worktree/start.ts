// Making the copy that a run begins in.
import { workspaceOf } from '../../../../shared/task';
import { detailOfError } from '../../runs/detail';
import { RunStop, type RunContext } from '../../runs/extension';
import { fetchBranch } from '../fetch-branch';
import type { CopyParts } from './copies';
import { createWorktree } from './create';
import { inTurn } from './fetch';
import { removeFolder } from './files';
import { installedGit } from './git';
import { networkEnv } from './network';
import { provide } from './provide';
import { entrySchema, placeOf, type Entry, type Register, type RegisterParts } from './register';
import { sourceOf, upstreamOf } from './source';
import { diskUse } from './disk-use';
import { emptyReview } from './worktree';

type Parts = CopyParts & Pick<RegisterParts, 'home' | 'tasks'>;

export async function start(
  parts: Parts,
  register: Register,
  { run, task, signal }: RunContext & { signal: AbortSignal },
): Promise<Entry> {
  const { bytes, capBytes } = await diskUse(parts, register);
  if (bytes >= capBytes) throw new RunStop('blocked', 'worktrees-full');

  const git = installedGit(parts.env, signal);
  const workspace = workspaceOf(task.target) ?? '';
  const folder = register.folderOf(run.id);
  try {
    if (task.base !== null) await fetchBase(parts, workspace, task.base, signal);
    const bare = await createWorktree(git, workspace, folder, task.base);
    const { worktree, setup } = await provide(git, bare, task, {
      env: parts.env,
      signal,
    });
    const entry = entrySchema.parse({
      key: run.id,
      taskId: task.id,
      taskSaved: parts.tasks.has(task.id),
      runIds: [run.id],
      worktree,
      place: placeOf(worktree.path),
      from: task.base,
      copy: task.copy,
      setup,
    });
    register.save(entry, emptyReview(worktree, 'working'));
    return entry;
  } catch (error) {
    await removeFolder(folder);
    signal.throwIfAborted();
    if (error instanceof RunStop) throw error;
    throw new RunStop('blocked', 'worktree-unavailable', detailOfError(error));
  }
}

/** A run that cannot have the newest commit fails, rather than work on an old one unnoticed. */
async function fetchBase(
  { env, home }: Parts,
  workspace: string,
  base: string,
  signal: AbortSignal,
): Promise<void> {
  const git = installedGit(await networkEnv(env), signal);
  const { top } = await sourceOf(git, workspace);
  const upstream = await upstreamOf(git, top, base);
  if (!upstream) return;
  await inTurn(top, () => fetchBranch(git, { cwd: top, home }, upstream)).catch((error: Error) => {
    throw new RunStop('failed', 'fetch-failed', detailOfError(error));
  });
}
