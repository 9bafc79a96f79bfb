// The real Gitea, gh and glab on which pull requests are tested.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './electron-runtime.mjs';
import { announce, run } from './shell.mjs';

const PACKAGES = ['gitea=1.25.5', 'gh=2.102.0', 'glab=1.91.0'];

/** Holds the three programs, and nothing else. */
export const forgesFolder = join(cacheFolder, PACKAGES.join('_').replaceAll('=', '-'));

export function installForges() {
  if (existsSync(forgesFolder)) return;
  if (spawnSync('micromamba', ['--version']).error) {
    throw new Error(
      `The tests of pull requests need Gitea, gh and glab. Install micromamba, which fetches them from conda-forge, or put the three programs in ${forgesFolder}.`,
    );
  }
  announce('installing Gitea, gh and glab');
  mkdirSync(cacheFolder, { recursive: true });
  const scratch = mkdtempSync(join(cacheFolder, 'download-'));
  const prefix = join(scratch, 'env');
  const options = ['-qy', '--always-copy', '--no-deps', '-c', 'conda-forge', '-p', prefix];
  try {
    run('micromamba', ['create', ...options, ...PACKAGES], { stdio: ['ignore', 2, 2] });
    renameSync(join(prefix, 'bin'), forgesFolder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
