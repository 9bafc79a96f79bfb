// The real DSH releases that the tests and the demo run on. Each is pinned by hash in e2e/hosts.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installSandbox } from './desktop-packages.mjs';
import { cacheFolder } from './electron-runtime.mjs';
import { run } from './shell.mjs';
import { runTool, unlessFresh } from './steps.mjs';

const PYTHON = process.platform === 'win32' ? 'python' : 'python3';

/** @param {string} version */
const wheelFolder = (version) => join(cacheFolder, `dsh-${version}`);

export function installCurrentHost() {
  installSandbox();
  if (!process.env.BELFRY_TEST_DSH) installWheel('0.2.1');
}

export function installOlderHosts() {
  installWheel('0.1.5');
  // npm spins for minutes on this release's peer dependencies.
  const folder = 'e2e/hosts/0.1.0';
  const install = ['--dir', folder, 'install', '--frozen-lockfile', '--ignore-scripts'];
  unlessFresh(`${folder}/node_modules`, [`${folder}/pnpm-lock.yaml`], 'installing DSH 0.1.0', () =>
    runTool('pnpm/bin/pnpm.cjs', ...install),
  );
}

/**
 * @param {string} version
 * @param {string} [folder]
 * @param {string[]} [more] Further options for pip.
 */
export function installWheel(version, folder = wheelFolder(version), more = []) {
  const pins = `e2e/hosts/${version}/requirements.txt`;
  const options = ['--quiet', '--upgrade', '--no-deps', '--no-compile', '--require-hashes'];
  unlessFresh(folder, [pins], `installing DSH ${version}`, () =>
    run(PYTHON, ['-m', 'pip', 'install', ...options, ...more, '--target', folder, '-r', pins], {
      env: { ...process.env, PIP_ROOT_USER_ACTION: 'ignore' },
    }),
  );
}

/**
 * The `dsh` in an installed wheel, which is named after its system.
 * @param {string} version
 */
export function wheelExecutable(version) {
  const folder = join(wheelFolder(version), 'deepseek_harness_runtime', 'runtime');
  const isDsh = (/** @type {string} */ name) => /^deepseek-harness-.*64(\.exe)?$/.test(name);
  return join(folder, readdirSync(folder).find(isDsh) ?? 'dsh');
}
