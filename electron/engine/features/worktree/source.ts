// The repository that a copy is made from, and where in its history the copy starts.
import { resolve } from 'node:path';
import { remoteBranchOf, type RemoteBranch } from '../fetch-branch';
import { askIn, fromLines, otherwise, type Git } from './git';

export interface Source {
  /** Its top folder, and the way from there to the workspace. */
  top: string;
  prefix: string;
  gitFolder: string;
  objectFormat: string;
}

export async function sourceOf(git: Git, workspace: string): Promise<Source> {
  const facts = await askIn(git, workspace)(
    'rev-parse',
    '--show-toplevel',
    '--show-prefix',
    '--show-object-format',
    '--path-format=absolute',
    '--git-common-dir',
  );
  const [top = '', prefix = '', objectFormat = '', gitFolder = ''] = facts.split('\n');
  return { top: resolve(top), prefix, objectFormat, gitFolder };
}

/** The commit that `name` stands for, and the full name of its ref if it is one. */
export async function pointOf(
  git: Git,
  top: string,
  name: string,
): Promise<{ head: string; ref: string | null }> {
  const answer = await askIn(git, top)(
    'rev-parse',
    `${name}^{commit}`,
    '--symbolic-full-name',
    name,
    '--',
  );
  const [head = '', ref] = fromLines(answer);
  return { head, ref: ref?.startsWith('refs/') ? ref : null };
}

/** What to fetch so that `base` is up to date. Null if it is no remote's branch. */
export async function upstreamOf(
  git: Git,
  top: string,
  base: string,
): Promise<RemoteBranch | null> {
  const known = await pointOf(git, top, base).catch(otherwise(null));
  if (known && !known.ref?.startsWith('refs/remotes/')) return null;
  return remoteBranchOf(git, top, known?.ref ?? base);
}
