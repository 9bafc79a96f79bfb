import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { NO_HOST } from '../../../e2e/rig/cli';
import { agentTask } from '../../../e2e/rig/drafts';
import { startLocalEngine } from '../../../e2e/rig/local-engine';
import { reachesAny } from './own-folders';

const root = mkdtempSync(join(tmpdir(), 'belfry-own-'));
const at = (path: string) => join(root, path);
afterAll(() => rmSync(root, { recursive: true }));

beforeAll(() => {
  for (const path of [
    'home/share',
    'home/app',
    'home/..app',
    'drive/belfry/knocks',
    'drive/belfry2',
  ])
    mkdirSync(at(path), { recursive: true });
  symlinkSync(at('drive/belfry'), at('home/share/belfry'), 'junction');
  symlinkSync(at('home'), at('link to home'), 'junction');
});

test.each([
  ['home', true],
  ['link to home', true],
  ['home/share', true],
  ['drive', true],
  ['drive/belfry', true],
  ['drive/belfry/knocks', true],
  ['drive/belfry2', false],
  ['home/app', false],
  ['home/..app', false],
])('writing in %s reaches a linked data folder: %s', async (workspace, reaches) => {
  expect(await reachesAny(at(workspace), [at('home/share/belfry')])).toBe(reaches);
});

test('a folder that does not exist yet could be made', async () => {
  expect(await reachesAny(at('home/app'), [at('home/app/.dsh')])).toBe(true);
  expect(await reachesAny(at('home/app'), [at('home/.dsh')])).toBe(false);
});

test('such a workspace can be read, but no task is saved or raised to write there', async () => {
  const belfry = await startLocalEngine({
    loginUrl: NO_HOST,
    home: at('home/.dsh'),
    workspace: root,
  });
  try {
    const writing = { permission: 'workspace-write' } as const;
    for (const workspace of [at('home'), dirname(belfry.home)]) {
      const draft = agentTask('Tidy', 'Tidy up', workspace);
      const refusal = "Belfry's or DSH's own folder";
      await expect(belfry.call('tasks.create', { ...draft, ...writing })).rejects.toThrow(refusal);
      const { id } = await belfry.call('tasks.create', draft);
      await expect(belfry.call('tasks.update', { id, ...writing })).rejects.toThrow(refusal);
    }
    const warnings = async () => (await belfry.call('doctor', {})).findings.map(({ id }) => id);
    expect(await warnings()).not.toContain('temporary');
    const allowed = { ...agentTask('Tidy', 'Tidy up', at('home/app')), ...writing };
    expect(await belfry.call('tasks.create', allowed)).toMatchObject(writing);
    expect(await warnings()).toContain('temporary');
  } finally {
    await belfry.stop();
  }
});
