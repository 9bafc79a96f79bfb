// The drive is played by a `stat` that does not return, since a real one takes root to mount.
import { mkdirSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startLocalEngine } from '../../../e2e/rig/local-engine';
import { lookAt } from './user-paths';

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return { ...real, stat: vi.fn(real.stat) };
});

test('a drive that stops answering blocks its own task only, until it is back', async () => {
  const belfry = await startLocalEngine();
  onTestFinished(belfry.stop);
  const [drive, local] = [join(belfry.home, 'drive'), join(belfry.home, 'local')];
  const addIn = (workspace: string) => {
    mkdirSync(workspace);
    return belfry.add('Look.', { target: { kind: 'new', workspace } });
  };
  const { id } = await addIn(drive);
  const health = async () =>
    (await belfry.call('tasks.list', {})).items.find((task) => task.id === id)?.health;

  const [answer, back] = [await stat(drive), Promise.withResolvers<void>()];
  vi.mocked(stat)
    .mockClear()
    .mockImplementationOnce(() => back.promise.then(() => answer));
  expect(await health()).toEqual({ state: 'on-time', reason: null });
  expect((await addIn(local)).health.state).toBe('on-time');
  expect(await lookAt(join(belfry.home, 'tasks.json'))).toBe('file');
  expect(await lookAt(join(local, 'gone'))).toBe('nothing');
  expect((await belfry.run('Tea.')).state).toBe('done');
  for (const name of ['import.preview', 'export.records'] as const)
    await expect(belfry.call(name, { path: drive })).rejects.toThrow('does not answer');
  expect(await health()).toEqual({ state: 'blocked', reason: 'workspace-missing' });
  expect(stat).toHaveBeenCalledOnce();

  back.resolve();
  await expect.poll(health).toEqual({ state: 'on-time', reason: null });
});
