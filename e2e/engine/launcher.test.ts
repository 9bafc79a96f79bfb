// Finding DSH through a real login shell and executable bits.
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { findLauncher } from '../../electron/engine/dsh/supervision/launcher';
import { loginShellEnv } from '../../electron/engine/dsh/supervision/login-shell';
import { homeWithPrograms } from '../rig/programs';

const { HOME, program } = homeWithPrograms();

const dsh = program('my tools/dsh');
const npx = program('my tools/npx');
const search = {
  command: null,
  platform: 'linux',
  env: { HOME, PATH: '/nowhere' },
  shellEnv: { PATH: dirname(dsh) },
} as const;

test("finds dsh on the login shell's PATH, through whatever the profile prints", async () => {
  program('.profile', `echo Welcome\nexport PATH="${dirname(dsh)}" MOTTO="a=b\nc"\n`);
  const shellEnv = await loginShellEnv('linux', { _: 'node', HOME, SHELL: '/bin/sh' });
  expect(findLauncher({ ...search, shellEnv })).toMatchObject({
    file: dsh,
    env: { PATH: `${dirname(dsh)}:/nowhere`, MOTTO: 'a=b\nc' },
  });
});

test('a shell that is missing or tells nothing adds nothing', async () => {
  expect(await loginShellEnv('linux', { SHELL: join(HOME, 'gone') })).toEqual({});
  expect(await loginShellEnv('linux', { SHELL: program('mute', '#!/bin/sh\n') })).toEqual({});
});

test("passes on none of Belfry's variables", () => {
  const env = { ...search.env, ELECTRON_RUN_AS_NODE: '1', BELFRY_HOME: '/b', DSH_HOME: '/d' };
  const shellEnv = { ...search.shellEnv, BELFRY_DSH_URL: 'x', DSH_HOME: '/other' };
  const { PATH, ...others } = findLauncher({ ...search, env, shellEnv }).env;
  expect(others).toEqual({ HOME, DSH_HOME: '/d' });
});

test.each([
  [dsh, dsh, []],
  [` "${dsh}" `, dsh, []],
  ['~/my tools/dsh', dsh, []],
  ['~/my\\ tools/dsh', dsh, []],
  ['dsh web --port 4000', dsh, []],
  ["npx -y '@deepseek-ai/dsh' web", npx, ['-y', '@deepseek-ai/dsh']],
])('reads the chosen command %s', (command, file, args) => {
  expect(findLauncher({ ...search, command })).toMatchObject({ file, args });
});

test('names the program that is missing', () => {
  expect(() => findLauncher({ ...search, command: 'dhs' })).toThrow('"dhs" was not found');
});
