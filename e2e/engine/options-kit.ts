// What the tests of the task options share: one engine on one real DSH for each file.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, vi } from 'vitest';
import type { InputOf } from '../../shared/commands';
import type { TaskDraft } from '../../shared/commands/tasks';
import { startLocalEngine } from '../rig/local-engine';
import { makeScratch, startRealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModelOptions } from '../rig/scripted-model';

export const eventually = <Value>(read: () => Value) =>
  expect.poll(read, { timeout: 30_000, interval: 20 });

export async function startOptionsKit(script: ScriptedModelOptions = {}) {
  const root = makeScratch('belfry-options-');
  const folder = () => mkdtempSync(join(root, '工作 区-'));
  const model = await startScriptedModel(script);
  const host = await startRealHost({ model });
  const env = { PATH: process.env.PATH, HOME: root, SHELL: '/bin/sh' };
  const local = await startLocalEngine(host, { parentFolder: root, env });
  await local.call('settings.update', { language: 'en' });
  afterAll(async () => {
    await local.stop();
    await Promise.all([host.stop(), model.stop()]);
    rmSync(root, { recursive: true });
  });

  const start = async (id: string) => (await local.call('tasks.run', { id })).id;
  const ended = (id: string) => local.ended({ id });
  return {
    model,
    host,
    folder,
    start,
    ended,
    home: local.home,
    restart: local.restart,
    get engine() {
      return local.engine;
    },
    /** For `verify`, which only the bridge may run. */
    async useBridge() {
      await local.call('host.setBridge', { installed: true });
      const abilities = async () => (await local.engine.link.require()).askBridge('abilities', {});
      await vi.waitFor(async () => expect(await abilities()).toContain('runCommand'), 30_000);
    },
    async add(draft: Partial<InputOf<'tasks.create'>>) {
      const target = { kind: 'new', workspace: folder() } as const;
      return (await local.add('Look around.', { target, ...(draft as Partial<TaskDraft>) })).id;
    },
    get: (id: string) => local.call('runs.get', { id }),
    /** Runs a task to its end, after giving it another instruction if there is one. */
    async run(id: string, prompt?: string) {
      if (prompt) await local.call('tasks.update', { id, prompt });
      return ended(await start(id));
    },
  };
}
