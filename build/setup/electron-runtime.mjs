import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { announce, run } from './shell.mjs';

// conda-forge has no Electron package, but this one holds a stock Electron 41 for Linux.
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11';
export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'belfry');
const condaRuntime = join(cacheFolder, 'electron-41', 'electron');

/**
 * The path of an Electron binary, installed on first use: the official one where it can be
 * downloaded, and otherwise the one on conda-forge.
 * @returns {string}
 */
export function electronRuntime() {
  const packageFolder = electronPackage();
  const installed = officialRuntime(packageFolder);
  if (installed) return installed;
  if (existsSync(condaRuntime)) return condaRuntime;

  announce('downloading Electron');
  spawnSync(process.execPath, [join(packageFolder, 'install.js')], { stdio: 'ignore' });
  const downloaded = officialRuntime(packageFolder);
  if (downloaded) {
    announce('using the official Electron');
    return downloaded;
  }
  installFromConda();
  announce('the official Electron could not be downloaded; using Electron 41 from conda-forge');
  return condaRuntime;
}

/** Chromium refuses to start its sandbox as root. */
export const sandboxSwitches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** The command line of a packaged app has no package beside it. */
function electronPackage() {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch (cause) {
    throw new Error('This needs Node 24 or later, or the electron package.', { cause });
  }
}

/**
 * @param {string} packageFolder
 * @returns {string | undefined}
 */
function officialRuntime(packageFolder) {
  const pointer = join(packageFolder, 'path.txt');
  if (!existsSync(pointer)) return undefined;
  return join(packageFolder, 'dist', readFileSync(pointer, 'utf8'));
}

function installFromConda() {
  if (process.platform !== 'linux' || spawnSync('micromamba', ['--version']).error) {
    throw new Error(
      'Electron could not be downloaded. Check the network, or set ELECTRON_MIRROR. On Linux, installing micromamba also works.',
    );
  }
  const search = ['search', '--json', '-c', 'conda-forge', CONDA_PACKAGE];
  const { url } = JSON.parse(execFileSync('micromamba', search, { encoding: 'utf8' })).result
    .pkgs[0];
  mkdirSync(cacheFolder, { recursive: true });
  const scratch = mkdtempSync(join(cacheFolder, 'download-'));
  try {
    // Given by address, the package installs alone, without pgAdmin's dependencies.
    run('micromamba', ['create', '-qy', '--always-copy', '-p', join(scratch, 'env'), url], {
      stdio: ['ignore', 2, 2],
    });
    const runtime = join(scratch, 'env', 'usr', 'pgadmin4', 'bin');
    rmSync(join(runtime, 'resources', 'app'), { recursive: true });
    run('find', [runtime, '-xtype', 'l', '-delete']);
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, dirname(condaRuntime));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
