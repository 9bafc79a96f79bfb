import { stat } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { SECOND } from '../../../../shared/time';
import { isWithin } from '../../store/is-within';
import { lookAt } from '../../store/user-paths';
import type { Link, Links } from './links';
import type { Source } from './source';

type Marks = Link['marks'];

const GIT_PATIENCE = 5 * SECOND;

/**
 * Gives the links as they are once moved checkouts are allowed for, and the marks of the source's
 * folders. A folder that is new to Belfry takes over from one that no longer exists, if it is the
 * same. While both exist they are two sources, however alike.
 */
export async function followMoves(
  source: Source,
  stored: Links,
  env: NodeJS.ProcessEnv,
): Promise<{ links: Links; marks: Map<string, Marks> }> {
  const known = Map.groupBy(stored.values(), ({ file }) => dirname(file));
  const filesIn = Map.groupBy(source.files, ({ path }) => dirname(path));
  const marks = new Map(
    [...known].flatMap(([folder, [link]]) => (link ? [[folder, link.marks]] : [])),
  );
  const root = source.kind === 'folder' ? source.path : dirname(source.path);
  const fresh = [...new Set([root, ...filesIn.keys()])].filter((folder) => !known.has(folder));
  if (fresh.length === 0) return { links: stored, marks };

  const repository = await placeInGit(root, env);
  const vanished = new Map<string, Link[]>();
  for (const [folder, links] of known)
    if ((await lookAt(folder)) === 'nothing') vanished.set(folder, links);

  const moves = new Map<string, string>();
  for (const folder of fresh) {
    const git = repository && join(repository, relative(root, folder), '.');
    const own = { folder: await identityOf(folder), git };
    marks.set(folder, own);
    const contents = new Set(
      filesIn.get(folder)?.map(({ path, digest }) => basename(path) + digest),
    );
    const before = likeliest([...vanished], own, contents);
    if (before === undefined) continue;
    moves.set(before, folder);
    vanished.delete(before);
  }
  // A subfolder whose files have all gone has moved with its parent.
  for (const folder of vanished.keys()) {
    const parent = [...moves].find(([from]) => isWithin(folder, from));
    if (parent) moves.set(folder, join(parent[1], relative(parent[0], folder)));
  }
  const moved = (link: Link): Link => {
    const folder = moves.get(dirname(link.file));
    if (folder === undefined) return link;
    return {
      ...link,
      file: join(folder, basename(link.file)),
      marks: marks.get(folder) ?? link.marks,
    };
  };
  return { links: new Map([...stored].map(([id, link]) => [id, moved(link)])), marks };
}

/** The same folder on the disk, else the same place in the same history, else a file the same. */
function likeliest(
  vanished: [string, Link[]][],
  own: Marks,
  contents: Set<string>,
): string | undefined {
  const signs: ((link: Link) => boolean)[] = [
    ({ marks }) => own.folder !== null && marks.folder === own.folder,
    ({ marks }) => own.git !== null && marks.git === own.git,
    ({ marks, file, digest }) =>
      (own.git === null || marks.git === null) && contents.has(basename(file) + digest),
  ];
  return signs.flatMap((sign) => vanished.filter(([, links]) => links.some(sign)))[0]?.[0];
}

/** It lasts through a move on one disk. A disk reuses numbers, so the time of birth is part of it. */
async function identityOf(folder: string): Promise<string | null> {
  const found = await stat(folder, { bigint: true }).catch(() => null);
  return found?.birthtimeNs ? `${found.ino}:${found.birthtimeNs}` : null;
}

/** The repository's first commit and the path within it, which every full clone shares. */
async function placeInGit(cwd: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  const { installedGit, fromLine } = await import('../../features/worktree/git');
  const git = installedGit(env, undefined, GIT_PATIENCE);
  return Promise.all([
    git(['rev-list', '--max-parents=0', '--first-parent', 'HEAD', '--'], { cwd }),
    git(['rev-parse', '--show-prefix'], { cwd }),
  ]).then(
    (lines) => join(...lines.map(fromLine)),
    () => null,
  );
}
