// Every npm script starts here, so that each does its own set-up on a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { runAllChecks } from './setup/all-checks.mjs';
import { installDesktopPackages, installElectronLibraries } from './setup/desktop-packages.mjs';
import { electronRuntime, sandboxSwitches } from './setup/electron-runtime.mjs';
import { installChannelServers } from './setup/channel-servers.mjs';
import { installForges } from './setup/forges.mjs';
import { packageApp } from './setup/package.mjs';
import { announce, run } from './setup/shell.mjs';
import { bundle, installPackages, runTool } from './setup/steps.mjs';
import { installCurrentHost, installOlderHosts } from './setup/test-hosts.mjs';
import { installWindows } from './setup/windows.mjs';

const [name = '', ...args] = process.argv.slice(2);

/**
 * Electron doubles as a Node 24, which the engine and DSH both need.
 * @param {...string} nodeArgs
 */
function runOnElectronNode(...nodeArgs) {
  run(electronRuntime(), nodeArgs, { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } });
}

/**
 * Runs a program that speaks for itself when it fails.
 * @param {...string} nodeArgs
 */
function handOver(...nodeArgs) {
  process.exitCode = spawnSync(process.execPath, nodeArgs, { stdio: 'inherit' }).status ?? 1;
}

/** With Electron, since before Node 24 even `belfry serve` runs on it. */
function build() {
  installElectronLibraries();
  bundle();
  electronRuntime();
}

function lint() {
  announce('linting');
  runTool('eslint/bin/eslint.js', ...(args.length > 0 ? args : ['.']));
}

function types() {
  announce('checking types');
  runTool('typescript/bin/tsc', '--build');
}

function prepareRig() {
  installDesktopPackages();
  installCurrentHost();
  bundle();
}

function unit() {
  bundle();
  if (process.platform === 'linux') {
    installDesktopPackages();
    installCurrentHost();
    installOlderHosts();
    installForges();
    installChannelServers();
  }
  runOnElectronNode('node_modules/vitest/vitest.mjs', 'run', ...args);
}

function journeys() {
  if (process.platform !== 'linux') return announce('the journeys run on Linux only');
  prepareRig();
  installForges();
  installChannelServers();
  runTool('@playwright/test/cli.js', 'test', '--config=e2e/playwright.config.ts', ...args);
}

/** @param {string} script */
function runOnRig(script) {
  prepareRig();
  runOnElectronNode('--disable-warning=ExperimentalWarning', '--import=tsx', script, ...args);
}

/** @type {Record<string, () => void | Promise<void>>} */
const scripts = {
  build,
  lint,
  types,
  unit,
  journeys,
  prepare: bundle,
  bench() {
    installOlderHosts();
    runOnRig('e2e/bench/main.ts');
  },
  screenshots: () => runOnRig('e2e/screenshots/main.ts'),
  chaos: () => runOnRig('e2e/chaos/main.ts'),
  icons: () => run(electronRuntime(), [...sandboxSwitches, 'build/icons/draw.mjs']),
  windows() {
    if (process.platform !== 'linux') return announce('the tests under Wine run on Linux only');
    bundle();
    installWindows();
    const config = '--config=e2e/windows/vitest.config.ts';
    runOnElectronNode('node_modules/vitest/vitest.mjs', 'run', config, ...args);
  },
  package() {
    bundle();
    packageApp(args);
  },
  start() {
    build();
    handOver('out/node/belfry.cjs', ...args);
  },
  demo() {
    build();
    installCurrentHost();
    handOver('--import=tsx', 'e2e/demo/main.ts');
  },
  test: () => runAllChecks(['unit', 'journeys'], ['lint', 'types']),
};

try {
  // npm runs `prepare` at the end of an install, which must not start another.
  if (name !== 'prepare' || !existsSync('node_modules/vite')) installPackages();
  await scripts[name]?.();
} catch (error) {
  announce(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}
