import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { fetchRemote } from '../fetch-branch';
import { askIn, fromLines, GitFailure, installedGit, type Git } from './git';
import { networkEnv } from './network';

const FOLDERS_DEEP = 3;
const AT_ONCE = 4;
const ERROR_CHARACTERS = 300;

/** Runs that fetch one repository together would fail on each other's locks. */
const turns = new Map<string, PQueue>();

export function inTurn<Result>(folder: string, fetch: () => Promise<Result>): Promise<Result> {
  const turn = turns.get(folder) ?? new PQueue({ concurrency: 1 });
  turns.set(folder, turn);
  return turn.add(fetch);
}

/** The repository that `workspace` is in, or else those below it. */
export async function repositoriesOf(git: Git, workspace: string): Promise<string[]> {
  return askIn(git, workspace)('rev-parse', '--show-toplevel').then(
    (top) => [join(top)],
    () => repositoriesBelow(workspace, FOLDERS_DEEP),
  );
}

async function repositoriesBelow(folder: string, depth: number): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  if (entries.some(({ name }) => name === '.git')) return [folder];
  const inner = entries.filter(
    (entry) => depth > 0 && entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name),
  );
  const found = inner.map(({ name }) => repositoriesBelow(join(folder, name), depth - 1));
  return (await Promise.all(found)).flat();
}

async function fetchRemotes(git: Git, place: { cwd: string; home: string }): Promise<void> {
  const failures: unknown[] = [];
  for (const remote of fromLines(await git(['remote'], { cwd: place.cwd })))
    await fetchRemote(git, place, remote).catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

/** One that fails does not hold up the others. */
export async function fetchAllIn(
  { env, home }: { env: NodeJS.ProcessEnv; home: string },
  workspace: string,
  signal: AbortSignal,
): Promise<{ folder: string; error: string | null }[]> {
  const git = installedGit(await networkEnv(env), signal);
  const fetchOne = async (folder: string) => {
    try {
      await inTurn(folder, () => fetchRemotes(git, { cwd: folder, home }));
      return { folder, error: null };
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof GitFailure)) throw error;
      return { folder, error: error.message.replace(/\s+/g, ' ').slice(0, ERROR_CHARACTERS) };
    }
  };
  const folders = await repositoriesOf(git, workspace);
  return new PQueue({ concurrency: AT_ONCE }).addAll(folders.map((each) => () => fetchOne(each)));
}
