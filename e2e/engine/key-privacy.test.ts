// What a run, a check and a DSH that Belfry started can learn of BELFRY_SECRET_KEY.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createCli } from '../rig/cli';
import { agentTask } from '../rig/drafts';
import { startScriptedModel } from '../rig/scripted-model';
import { SECRET_KEY } from '../rig/secret-key';
import { makeUsersMachine } from '../rig/users-machine';

const MARK = 'a variable of the tests that is no secret';

test('the key is in no environment, not even the one that /proc shows', async () => {
  const model = await startScriptedModel();
  const machine = makeUsersMachine(model);
  const { PATH, NODE_OPTIONS, ...env } = machine.env as Record<string, string>;
  const cli = createCli({
    home: machine.belfryHome,
    env: { ...env, HOME: process.env.HOME, MARK, BELFRY_DSH_URL: '', DSH_HOME: machine.dshHome },
  });
  const served = await cli.serve();
  onTestFinished(async () => {
    await served.kill('SIGTERM');
    await Promise.all([cli.close(), model.stop()]);
    machine.remove();
  });
  const hostCommand = machine.dshEnvFile.replace(/\.env$/, '');
  await served.call('settings.update', { startHost: 'yes', hostCommand });

  const { id } = await served.call('tasks.test', {
    ...agentTask('Look', 'Look.', machine.workspace),
    check: { command: 'env > check.env; echo Go.' },
  });
  await expect
    .poll(() => served.call('runs.get', { id }), { timeout: 45_000 })
    .toMatchObject({ state: 'done' });

  const pids = [served.pid, (await served.call('status')).pid];
  const shown = pids.map((pid) => `/proc/${pid}/environ`);
  for (const file of [...shown, machine.dshEnvFile, `${machine.workspace}/check.env`]) {
    const seen = readFileSync(file, 'utf8');
    expect(seen).toContain(MARK);
    expect(seen).not.toContain(SECRET_KEY);
  }
});
