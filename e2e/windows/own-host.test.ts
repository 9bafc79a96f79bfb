import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { programs } from '../../build/setup/windows.mjs';
import { startScriptedModel } from '../rig/scripted-model';
import { createWindows, dshVariables, endedRun, NODE, NODE_OPTIONS, onWindows } from './wine';

test('a DSH that Belfry starts has a console for its commands, and outlives Belfry', async () => {
  const model = await startScriptedModel();
  const windows = createWindows({ BELFRY_DSH_URL: undefined });
  const { call, root, write } = windows;
  const seen = () => JSON.parse(readFileSync(join(root, 'seen.json'), 'utf8'));
  onTestFinished(async () => {
    await windows.start('taskkill', ['/f', '/pid', `${seen().pid}`]).ended;
    await Promise.all([windows.close(), model.stop()]);
  });
  // Like npx, it stands between Belfry and DSH.
  const literal = (path: string) => JSON.stringify(onWindows(path));
  const kernel = `require(${literal(join(programs.belfry, 'node_modules/koffi'))}).load('kernel32.dll')`;
  const launcher = write(
    '启动 100%OS%!.cjs',
    `const seen = { pid: process.pid, codePage: ${kernel}.func('uint32_t GetConsoleCP()')() };
    require('fs').writeFileSync(${literal(join(root, 'seen.json'))}, JSON.stringify(seen));
    const env = { ...process.env, ...${JSON.stringify(dshVariables(windows, model))} };
    require('child_process').spawn(${literal(programs.dsh)}, process.argv.slice(2), { env, stdio: 'inherit' });`,
  );
  // The tray app has no console of its own to pass on.
  const likeTheApp = write(
    'free.cjs',
    `if (process.argv.includes('serve')) ${kernel}.func('int FreeConsole()')();`,
  );
  const served = await windows.serve({
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${literal(likeTheApp)}`,
  });
  const hostCommand = `${NODE} "${onWindows(launcher)}"`;
  await call('settings.update', { startHost: 'yes', hostCommand });
  const workspace = onWindows(join(write('工作/a.txt', ''), '..'));
  const draft = ['--name=A', '--prompt=A', '--when=in 1s', '--workspace', workspace];
  const task = await windows.json('add', ...draft);
  expect(await endedRun(windows, task.id)).toMatchObject({ state: 'done' });
  expect(seen().codePage).toBeGreaterThan(0);
  expect(readFileSync(join(windows.home, 'dsh-output.log'), 'utf8')).not.toContain('token=');

  const { host } = await call('overview', {});
  await served.kill();
  await windows.run(['--version']);
  expect((await fetch(host.origin!)).status).toBe(401);
});
