// What only Linux can show of the stores. The rest is tested beside them.
import {
  closeSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { HostOutput } from '../../electron/engine/dsh/supervision/output';
import { startGateway } from '../../electron/http/gateway';
import { REMINDER as draft, startLocalEngine, type LocalEngine } from '../rig/local-engine';

let belfry: LocalEngine;
beforeEach(async () => void (belfry = await startLocalEngine()));
afterEach(async () => {
  vi.restoreAllMocks();
  await belfry.stop();
});

const file = (name: string) => join(belfry.home, name);
const names = () => belfry.engine.tasks.all().map(({ name }) => name);

test('a full disk rejects the write, and memory and files stay as they were', async () => {
  await belfry.add('Kept.', { name: 'Kept' });
  symlinkSync('/dev/full', file('tasks.json.writing'));
  expect(await belfry.engine.execute('tasks.create', draft)).toMatchObject({
    receipt: 'rejected',
    problem: { code: 'storage', message: { en: expect.stringContaining('is full') } },
  });
  expect(names()).toEqual(['Kept']);
  await belfry.restart();
  expect(names()).toEqual(['Kept']);
});

test('every file is private', async () => {
  await belfry.run('Private.');
  await (await startGateway(belfry.engine)).close();
  closeSync(new HostOutput(file('output.log')).open());
  const shared = ['.', ...readdirSync(belfry.home)].filter(
    (name) => statSync(file(name)).mode & 0o077,
  );
  expect(shared).toEqual([]);
});

test("the entry that holds DSH's token is private, and is written through a link", async () => {
  onTestFinished((await startGateway(belfry.engine)).close);
  const patch = file('dsh/cordis.patch.yml');
  mkdirSync(file('dsh'));
  writeFileSync(file('dsh/dotfile'), '[]\n');
  symlinkSync('dotfile', patch);
  await belfry.call('host.setTools', { installed: true });
  expect(lstatSync(patch).isSymbolicLink()).toBe(true);
  expect(readFileSync(patch, 'utf8')).toContain('belfry-tools');
  expect(statSync(patch).mode & 0o777).toBe(0o600);
});
