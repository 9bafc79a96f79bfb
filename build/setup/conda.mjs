// Programs for tests, from conda-forge at fixed versions.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './electron-runtime.mjs';
import { announce, run } from './shell.mjs';

/**
 * Holds the programs of these packages, and nothing else.
 * @param {string[]} packages
 */
export const condaFolder = (packages) => join(cacheFolder, packages.join('_').replaceAll('=', '-'));

/**
 * @param {string[]} packages
 * @param {string} names
 */
export function installFromConda(packages, names) {
  const folder = condaFolder(packages);
  if (existsSync(folder)) return;
  if (spawnSync('micromamba', ['--version']).error) {
    throw new Error(
      `The tests need ${names}. Install micromamba, which fetches them from conda-forge, or put the programs in ${folder}.`,
    );
  }
  announce(`installing ${names}`);
  mkdirSync(cacheFolder, { recursive: true });
  const scratch = mkdtempSync(join(cacheFolder, 'download-'));
  const prefix = join(scratch, 'env');
  const options = ['-qy', '--always-copy', '--no-deps', '-c', 'conda-forge', '-p', prefix];
  try {
    run('micromamba', ['create', ...options, ...packages], { stdio: ['ignore', 2, 2] });
    renameSync(join(prefix, 'bin'), folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
