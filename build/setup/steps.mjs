import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, run } from './shell.mjs';

const SOURCES = ['electron', 'renderer', 'shared', 'build'];

export function installPackages() {
  unlessFresh('node_modules', ['package-lock.json'], 'installing packages', () => {
    // The npm that started this passes its own options down, as under `npm pack --dry-run`.
    const plain = ['--include=dev', '--global=false', '--dry-run=false'];
    run('npm', ['ci', '--ignore-scripts', '--loglevel=error', ...plain], {
      stdio: ['ignore', 2, 2],
      shell: process.platform === 'win32',
    });
  });
}

export function bundle() {
  const files = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  ).filter((path) => statSync(path).isFile() && !path.includes('.test.'));
  unlessFresh(
    'out',
    ['package.json', 'package-lock.json', 'vite.config.ts', ...files],
    'building',
    () => {
      runTool('vite/bin/vite.js', 'build', '--logLevel', 'warn');
    },
  );
}

/**
 * Runs a script of an installed package with this Node, which needs no shell on any system.
 * @param {string} script
 * @param {...string} args
 */
export function runTool(script, ...args) {
  run(process.execPath, [join('node_modules', script), ...args]);
}

/**
 * Remakes `folder` unless it was made from these very inputs.
 * @param {string} folder
 * @param {string[]} inputs
 * @param {string} label
 * @param {() => void} make
 */
export function unlessFresh(folder, inputs, label, make) {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(input).update(readFileSync(input));
  const digest = hash.digest('hex');
  const stamp = join(folder, '.made-from');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  announce(label);
  make();
  writeFileSync(stamp, digest);
}
