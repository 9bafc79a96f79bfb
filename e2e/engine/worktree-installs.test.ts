// Package managers, run by a sandboxed agent as anyone would type them.
import { execa } from 'execa';
import { afterAll, expect, it } from 'vitest';
import { startNpmRegistry } from '../rig/npm-registry';
import { gitIn, makeRepository } from '../rig/repository';
import { bash } from './host-kit';
import { startOptionsKit } from './options-kit';

const kit = await startOptionsKit();
await kit.useBridge();
const registry = await startNpmRegistry(kit.folder());
afterAll(() => registry.close());

it('lets the agent run npm ci, and counts none of it as a change', async () => {
  registry.release('picomatch', '4.0.0');
  const workspace = makeRepository(kit.folder(), {
    '.npmrc': registry.settings,
    'package.json': '{}',
  });
  const env = { PATH: process.env.PATH, HOME: kit.folder() };
  const lock = ['install', '--package-lock-only', 'picomatch'];
  await execa('npm', lock, { cwd: workspace, env, extendEnv: false });
  gitIn(workspace, 'add', '--all');
  gitIn(workspace, 'commit', '--message=Add picomatch');

  const prompt = bash(`npm ci && node -p "'found ' + typeof require('picomatch')"`);
  const target = { kind: 'new', workspace } as const;
  const run = await kit.run(
    await kit.add({ prompt, target, worktree: true, permission: 'workspace-write' }),
  );
  expect(JSON.stringify(kit.model.requests.at(-1)?.messages)).toContain('found function');
  expect(run.review).toMatchObject({ state: 'unchanged' });
});
