import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { homeWithPrograms } from '../../../../e2e/rig/programs';
import { findLauncher } from './launcher';

const { HOME, program } = homeWithPrograms();

test('on Windows, has Node run the script of a shim', () => {
  program('npm/dsh', '#!/bin/sh');
  program(
    'npm/dsh.cmd',
    '@ECHO off\r\nIF EXIST "%dp0%\\node.exe" (SET "_prog=node")\r\n"%_prog%"  "%dp0%\\node_modules\\@deepseek-ai\\dsh\\lib\\bin.js" %*\r\n',
  );
  const node = program('nodejs/node.exe');
  const env = { Path: `${join(HOME, 'npm')};${dirname(node)}` };
  expect(findLauncher({ command: null, platform: 'win32', env, shellEnv: {} })).toEqual({
    file: node,
    args: [join(HOME, 'npm/node_modules/@deepseek-ai/dsh/lib/bin.js')],
    env: { PATH: env.Path },
  });
});
