// What the tests under Wine run on: Windows' own Node and DSH, and Belfry with its Windows bindings.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installWine } from './desktop-packages.mjs';
import { cacheFolder } from './electron-runtime.mjs';
import { run } from './shell.mjs';
import { unlessFresh } from './steps.mjs';
import { installWheel } from './test-hosts.mjs';

const folder = join(cacheFolder, 'windows');
const runtime = join(folder, 'wheel', 'deepseek_harness_runtime', 'runtime');

export const driveC = join(folder, 'wine', 'drive_c');
export const programs = {
  dsh: join(runtime, 'deepseek-harness-sdk-runtime-win-x64.exe'),
  node: join(runtime, 'node.exe'),
  belfry: join(driveC, 'Program Files', '钟楼 Belfry'),
};
export const wineEnv = {
  WINEPREFIX: join(folder, 'wine'),
  WINEDEBUG: '-all',
  // No offers to download .NET or a browser, no menu entries and no debugger.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=',
  LC_ALL: 'C.UTF-8',
};

export function installWindows() {
  installWine();
  installWheel('0.2.1', join(folder, 'wheel'), ['--platform=win_amd64']);
  if (!existsSync(programs.node)) makeExecutables();
  if (!existsSync(driveC))
    run('wine', ['winecfg', '-v', 'win10'], {
      env: { ...process.env, ...wineEnv },
      stdio: 'ignore',
    });
  installBelfry();
}

function makeExecutables() {
  // V8 reserves its memory with placeholders if it finds this call, and Wine 8 has the call but
  // not those. Under a name that Windows lacks, V8 does as it does on an older Windows.
  const dsh = readFileSync(programs.dsh, 'latin1').replace('VirtualAlloc2\0', 'VirtualAlloc_\0');
  writeFileSync(programs.dsh, dsh, 'latin1');
  // DSH's executable is Node 24 with a script inside, and this switch has it run that script.
  writeFileSync(programs.node, dsh.replace(/(NODE_SEA_FUSE_\w+):1/, '$1:0'), 'latin1');
}

function installBelfry() {
  const { belfry } = programs;
  mkdirSync(belfry, { recursive: true });
  unlessFresh(belfry, ['package-lock.json'], 'installing the bindings for Windows', () => {
    for (const name of ['package.json', 'package-lock.json']) cpSync(name, join(belfry, name));
    const only = ['--os=win32', '--cpu=x64', '--omit=dev', '--omit=peer', '--ignore-scripts'];
    run('npm', ['ci', ...only, '--loglevel=error'], { cwd: belfry, stdio: ['ignore', 2, 2] });
    adaptKeyring();
  });
  rmSync(join(belfry, 'out'), { recursive: true, force: true });
  cpSync('out', join(belfry, 'out'), { recursive: true });
}

/**
 * The keychain's binding seeds its hash tables from a library that Wine 8 lacks, and so would not
 * load. It is pointed at a harmless call instead. Keys do not come from there, but from Node.
 */
function adaptKeyring() {
  const name = 'keyring-win32-x64-msvc/keyring.win32-x64-msvc.node';
  const path = join(programs.belfry, 'node_modules', '@napi-rs', name);
  const binding = readFileSync(path, 'latin1')
    .replace('bcryptprimitives.dll', (old) => 'kernel32.dll'.padEnd(old.length, '\0'))
    .replace('ProcessPrng\0', (old) => 'GetACP'.padEnd(old.length, '\0'));
  writeFileSync(path, binding, 'latin1');
}
