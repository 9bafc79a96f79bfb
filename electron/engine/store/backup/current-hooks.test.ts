import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startEventKit } from '../../../../e2e/rig/events';
import { TEST_KEYS } from '../../../../e2e/rig/secret-key';
import { startGateway } from '../../../http/gateway';
import { backUp } from './backup';
import { restore } from './restore';

test('a restore brings back no token that has been ended, and keeps the others', async () => {
  const { local, add, folder, stop } = await startEventKit();
  onTestFinished(stop);
  const gateway = await startGateway(local.engine);
  const hook = async (id: string) => ({
    id,
    bearer: (await local.call('hooks.make', { id, renew: true })).token!,
  });
  const kept = await hook(await add('manual'));
  const leaked = await hook(await add('manual'));
  const removed = await hook(await add('manual'));
  const file = join(folder(), 'backup.tar.gz');
  await backUp(local.home, file, TEST_KEYS);
  const renewed = await hook(leaked.id);
  await local.call('hooks.remove', { id: removed.id });
  await gateway.close();

  await local.restart(async () => void (await restore(local.home, file, TEST_KEYS)));
  const answers = [kept, renewed, leaked, removed].map(({ id, bearer }) =>
    local.engine.hooks
      .receive(id, { bearer, isSignedWith: null, id: null, names: [], input: '' })
      .then(
        ({ outcome }) => outcome,
        ({ problem }) => problem.code,
      ),
  );
  expect(await Promise.all(answers)).toEqual(['started', 'started', 'forbidden', 'forbidden']);
});
