import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addChannel, useProject } from '../../../../e2e/rig/task-files';
import { startRequests } from '../../../../shared/start-imported';
import { DAY, toIso } from '../../../../shared/time';

const project = useProject();
const SCHEDULED_TASKS = join(
  import.meta.dirname,
  'fixtures/dsh-plugin-automations/scheduled_tasks.json',
);

function saved(content: string) {
  const path = join(project.home, 'tasks.json');
  writeFileSync(path, content);
  return { path };
}
const exported = async () => saved(JSON.stringify(await project.local.call('export.tasks', {})));
const edit = ({ path }: { path: string }, from: string, to: string) =>
  saved(readFileSync(path, 'utf8').replaceAll(from, to));

test('a timed pause, a skipped run and a channel all arrive', async () => {
  const { local } = project;
  const channels = [await addChannel(local, 'Team'), await addChannel(local, 'Only here')];
  const [paused, skipped] = [await local.add('One', { channels }), await local.add('Two')];
  const until = toIso(Date.now() + DAY);
  await local.call('tasks.pause', { id: paused.id, until });
  const { nextDueAt } = await local.call('tasks.skipNext', { id: skipped.id });
  expect(nextDueAt).not.toBe(skipped.nextDueAt);

  const other = await project.another();
  const team = await addChannel(other, 'team');
  const { tasks } = await other.call('import.apply', await exported());
  for (const request of startRequests(tasks)) await other.call('tasks.bulk', request);
  expect(JSON.stringify(tasks[0]?.notes)).toContain('Only here');
  expect(await other.call('tasks.get', { id: paused.id })).toMatchObject({
    pausedUntil: until,
    channels: [team],
  });
  expect(await other.call('tasks.get', { id: skipped.id })).toMatchObject({
    status: 'active',
    nextDueAt,
  });
});

test('an edit in the file is taken once, and one made here is kept', async () => {
  const { id } = await project.local.add('Old words');
  const file = edit(await exported(), 'Old words', 'New words');
  await project.local.call('tasks.update', { id, name: 'Renamed here' });
  const differences = async () =>
    (await project.local.call('import.apply', file)).tasks[0]?.differences;
  expect(await differences()).toEqual([{ key: 'prompt', from: 'Old words', to: 'New words' }]);
  expect(project.tasks()).toMatchObject([
    { name: 'Renamed here', prompt: 'New words', pausedUntil: null },
  ]);
  await project.local.call('tasks.update', { id, prompt: 'Newest words' });
  expect(await differences()).toEqual([]);
  expect(project.tasks()[0]?.prompt).toBe('Newest words');
});

test('a command that an edit brings pauses its task', async () => {
  project.write('a.md', 'when: daily 09:00\nworkspace: ..\ncheck: echo old');
  await project.apply();
  await project.local.call('import.apply', edit(await exported(), 'echo old', 'echo new'));
  expect(project.tasks()).toMatchObject([
    { check: { command: 'echo new' }, pausedUntil: 'resumed-by-hand' },
  ]);
});

test('a task that is edited here during a long import keeps that edit', async () => {
  for (let index = 1000; index < 1260; index++) project.write(`${index}.md`);
  await project.apply();
  const file = edit(await exported(), 'Summarise', 'List');
  const { id } = project.named('1259');
  const pausing = new Promise((resolve) =>
    project.local.engine.events.once('tasks-saved', resolve),
  ).then(() => project.local.call('tasks.pause', { id }));
  const [{ rejected }] = await Promise.all([project.local.call('import.apply', file), pausing]);
  expect(rejected).toMatchObject([
    { id, reason: expect.stringContaining('Import the file again') },
  ]);
  await project.local.call('import.apply', file);
  expect(project.named('1259')).toMatchObject({
    prompt: 'List the commits.',
    pausedUntil: 'resumed-by-hand',
  });
});

test('a typed workspace starts from the home folder, and never from the working one', async () => {
  const bringIn = (workspace: string) =>
    project.local.call('import.apply', { path: SCHEDULED_TASKS, workspace });
  await expect(bringIn('proj')).rejects.toMatchObject({ problem: { field: 'workspace' } });
  await bringIn(' ~/proj/ ');
  expect(project.tasks()[0]?.target).toEqual({ kind: 'new', workspace: project.root });
});

test.each([
  ['{"name": "app", "tasks": []}', false],
  ['[{"cron": "* * * * *"}]', false],
  ['{\n  // An editor\'s tasks\n  "version": "2.0.0"\n}', false],
  ['0 9 * * * backup', false],
  ['{"unit": {"name": "schedule"}, "tables": {"reminders": {}}}', false],
  ['{"format": "belfry-tasks", "version": 1, "tasks": [{"na', true],
])('only a store that does not parse is called damaged: %j', async (content, isDamaged) => {
  const refusal = await project.local.call('import.preview', saved(content)).then(
    () => expect.unreachable(),
    (error: Error) => error.message,
  );
  expect(refusal.includes('damaged')).toBe(isDamaged);
});
