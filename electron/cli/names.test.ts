// The built command line, against `belfry serve` with no DSH.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createCli } from '../../e2e/rig/cli';

const cli = createCli();
const REMINDER = ['--prompt', 'Hello', '--notify-only'];
const add = (name: string, when = 'every 1000h') =>
  cli.json('add', '--name', name, '--when', when, ...REMINDER);

beforeAll(() => cli.serve());
afterAll(() => cli.close());

test('takes a name or a prefix wherever an id stands', async () => {
  const { id } = await add('Morning digest');
  const run = await cli.json('run', 'morning  DIGEST', '--wait');
  expect(run.taskId).toBe(id);
  expect(await cli.json('runs', id.slice(0, 6))).toMatchObject([{ id: run.id }]);
  await cli.json('read', '--task', 'Morning digest');
  await cli.json('read', run.id.slice(0, 5).toUpperCase(), '--undo');
  expect(await cli.json('record', run.id.slice(0, 5))).toMatchObject({ id: run.id, unread: true });
  expect((await add('Second', `after ${id.slice(0, 8)}`)).rule.taskId).toBe(id);
});

test('refuses what could mean several, and names them', async () => {
  const twins = [await add('Twin'), await add('Twin')];
  const { code, stderr } = await cli.run(['remove', 'Twin', '--yes']);
  expect(code).toBe(2);
  for (const { id } of twins) expect(stderr).toContain(`${id} (Twin)`);
  expect(await cli.run(['usage', ' '])).toMatchObject({ code: 2 });
  await cli.json('remove', twins[0].id, '--yes');
  expect(await cli.json('show', 'Twin')).toMatchObject({ id: twins[1].id });
});

test('refuses a second value for an option that takes one', async () => {
  const args = ['add', '--name', 'Two', '--prompt', 'Hi', '--when', '@daily', '--workspace', '.'];
  expect(await cli.run([...args, `--workspace=${cli.folder}`])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--workspace: .*more than once/),
  });
  expect((await cli.run(['next', '@daily', '--count', '1', '--count', '2'])).code).toBe(2);
  expect((await cli.run([...args, '--no-channel', '--remember', '--remember'])).code).toBe(0);
});
