// The built command line and the HTTP API, against `belfry serve` with no DSH.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createCli, type Served } from '../../e2e/rig/cli';

const cli = createCli();
let engine: Served;
const here = (...args: string[]) => cli.run(args, { cwd: cli.folder });
const file = join(cli.folder, 'digest.md');

beforeAll(async () => void (engine = await cli.serve()));
afterAll(() => cli.close());

test('a task goes from a file, out again, and is paused once its file has gone', async () => {
  writeFileSync(file, '---\nwhen: @monthly\nworkspace: .\n---\nHello\n');
  expect((await here('apply', '.', '--dry-run')).stdout).toMatch(
    /New: digest[^]*\+ prompt: Hello[^]*dry run/,
  );
  expect(await engine.call('tasks.ids')).toEqual([]);
  expect((await here('apply', 'digest.md')).stdout).toContain('1 new.');

  writeFileSync(file, (await here('export', 'digest')).stdout.replace('Hello', 'Goodbye'));
  expect((await engine.call('files.apply', { path: cli.folder })).tasks).toMatchObject([
    { change: 'updated', differences: [{ key: 'prompt', from: 'Hello', to: 'Goodbye' }] },
  ]);
  rmSync(file);
  expect((await here('apply', '.', '--prune')).stdout).toContain('1 paused.');
  expect((await engine.call('tasks.list')).items).toMatchObject([{ status: 'paused' }]);
});

test('a fault exits with 2, and names its line', async () => {
  writeFileSync(file, '---\nwhen: @monthly\nworkspase: .\n---\nHello\n');
  expect(await here('apply', '.')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('digest.md:3: workspase'),
  });
});

test('a dry run shows the edits of an export, and an import takes them', async () => {
  await cli.json('add', '--name', 'Tea', '--prompt', 'Drink', '--when', '@yearly', '--notify-only');
  writeFileSync(
    join(cli.folder, 'tasks.json'),
    (await here('export')).stdout.replace('Drink', 'Brew'),
  );
  expect((await here('import', 'tasks.json', '--dry-run')).stdout).toContain('+ prompt: Brew');
  expect((await cli.json('show', 'Tea')).prompt).toBe('Drink');
  expect((await here('import', 'tasks.json')).stdout).toContain('edited in the file');
  expect((await cli.json('show', 'Tea')).prompt).toBe('Brew');
});

test('the schema is the same as over HTTP', async () => {
  expect(JSON.parse((await here('schema')).stdout)).toEqual(await engine.call('files.schema'));
});
