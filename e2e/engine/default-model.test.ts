// Pinning a model where the user has declined the bridge, so that it passes through their default.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { HostGone, HostRefusal } from '../../electron/engine/dsh/host';
import type { Release } from '../rig/dsh-releases';
import { startLocalEngine } from '../rig/local-engine';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { PRO } from './host-kit';

let model: ScriptedModel;
beforeAll(async () => void (model = await startScriptedModel()));
afterAll(() => model.stop());

async function setUp(release?: Release, patches?: object[]) {
  const dsh = await startRealHost({ model, release, patches });
  const belfry = await startLocalEngine(dsh);
  onTestFinished(async () => {
    await belfry.stop();
    await dsh.stop();
  });
  const usersDefault = async () => (await dsh.defaultModel()).user ?? {};
  return { dsh, belfry, usersDefault, host: await belfry.engine.link.require() };
}

test('pins run beside inheriting runs and leave the default as it was', async () => {
  const { belfry, usersDefault } = await setUp();
  await belfry.call('settings.update', { maxConcurrentRuns: 8 });
  const pins = [PRO, null, PRO, null, null, PRO];
  const runs = await Promise.all(pins.map((pin) => belfry.run('Pinned or not.', { model: pin })));
  expect(runs.map((run) => run.model?.model)).toEqual(
    pins.map((pin) => pin?.model ?? 'deepseek-flash'),
  );
  expect(runs[0]!.model).toEqual(PRO);
  expect(await usersDefault()).toEqual({});
});

test.each([
  ['another', 'deepseek-flash', 'max'],
  ['the same', PRO.model, PRO.effort],
])("with %s default in the user's own patch list, all runs work", async (_, name, effort) => {
  const config = { provider: PRO.provider, model: name, reasoningEffort: effort };
  const { dsh, belfry } = await setUp('current', [{ id: 'agent-default-model', config }]);
  const before = await dsh.defaultModel();

  expect(await belfry.run('Pinned.', { model: PRO })).toMatchObject({ state: 'done', model: PRO });
  await belfry.restart();
  expect(await belfry.run('Not pinned.')).toMatchObject({
    state: 'done',
    model: { model: name, effort },
  });
  expect(await dsh.defaultModel()).toMatchObject({ value: before.value, user: before.user });
  expect(belfry.engine.notices.all()).toEqual([]);
});

test('if DSH refuses to put the default back, the user is told once and runs go on', async () => {
  const { belfry, host } = await setUp();
  const restore = vi.spyOn(host, 'restoreDefaultModel');
  restore.mockRejectedValue(new HostRefusal('settings-rejected', 'Read-only file system'));
  expect(await belfry.run('Pinned.', { model: PRO })).toMatchObject({ state: 'done' });
  expect(await belfry.run('Not pinned.')).toMatchObject({ state: 'done' });
  expect(restore).toHaveBeenCalledOnce();
  expect(belfry.engine.notices.all()).toMatchObject([
    { body: { en: expect.stringContaining('Read-only file system') } },
  ]);
});

test('a pin that a crash cut short is undone at the next start', async () => {
  const { belfry, host, usersDefault } = await setUp();
  vi.spyOn(host, 'restoreDefaultModel').mockImplementation(() => new Promise(() => {}));
  await belfry.start('Pinned.', { model: PRO });
  await expect.poll(usersDefault, { timeout: 20_000 }).not.toEqual({});
  await belfry.restart();
  expect((await belfry.run('Inherits.')).model?.model).toBe('deepseek-flash');
  await expect.poll(usersDefault, { timeout: 20_000 }).toEqual({});
});

test.each([
  ['0.1.0', 'selectModel', 'settings.yaml.lock'],
  ['0.1.0', 'restoreDefaultModel', 'settings.yaml.lock'],
  ['current', 'restoreDefaultModel', 'profiles/web/package.json.lock'],
] as const)(
  'DSH %s, killed while it writes its settings in %s, is not left with them locked',
  async (release, call, lockFile) => {
    const { dsh, belfry, host, usersDefault } = await setUp(release);
    const lock = join(dsh.home, lockFile);
    vi.spyOn(host, call).mockImplementationOnce(async () => {
      writeFileSync(lock, `${dsh.pid}\n`);
      await dsh.restart();
      throw new HostGone();
    });
    expect(await belfry.run('Pinned.', { model: PRO })).toMatchObject({
      state: 'done',
      model: PRO,
    });
    expect(await usersDefault()).toEqual({});
    expect(existsSync(lock)).toBe(false);
  },
);
