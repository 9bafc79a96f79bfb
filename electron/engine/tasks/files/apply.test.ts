import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { addChannel, DAILY, useProject } from '../../../../e2e/rig/task-files';
import { contentOf } from '../../../../shared/task';

const project = useProject();
const { write, apply, changes, tasks, named } = project;

test('a preview changes nothing, an apply creates, and a second apply writes nothing', async () => {
  const team = await addChannel(project.local, 'Team');
  write('digest.md', `${DAILY}\nchannel: team\ntimeout: 1h\ncheck: git diff --quiet`);
  write('soon.md', 'when: in 50m\nnotify-only: true');
  writeFileSync(join(project.folder, 'README.md'), '# Our tasks');
  const preview = await project.local.call('files.preview', { path: '~/proj/.belfry' });
  expect(tasks()).toEqual([]);
  expect(preview.passedOver).toEqual([join(project.folder, 'README.md')]);
  expect(preview.tasks[0]?.notes[0]?.en).toContain('git diff --quiet');

  expect(await changes()).toEqual({ digest: 'created', soon: 'created' });
  expect(named('digest')).toMatchObject({
    prompt: 'Summarise the commits.',
    target: { kind: 'new', workspace: project.root },
    channels: [team],
    permission: 'read-only',
    pausedUntil: null,
  });
  await project.local.restart();
  const writes = vi.fn();
  project.local.engine.events.on('tasks-saved', writes);
  expect(await changes()).toEqual({ digest: 'unchanged', soon: 'unchanged' });
  expect(writes).not.toHaveBeenCalled();
});

test('an edit shows its differences, and a key that has gone returns to its default', async () => {
  write('digest.md', `${DAILY}\npermission: workspace-write`, 'One\nTwo\nThree');
  await apply();
  write('digest.md', 'when: daily 10:00\nworkspace: ..', 'One\n2\nThree');
  expect((await apply()).tasks[0]?.differences).toEqual([
    { key: 'when', from: 'daily 09:00', to: 'daily 10:00' },
    { key: 'permission', from: 'workspace-write', to: null },
    { key: 'prompt', from: 'Two', to: '2' },
  ]);
  expect(tasks()).toMatchObject([{ permission: 'read-only', rule: { time: '10:00' } }]);
});

test('files that changed since they were shown are not applied', async () => {
  write('digest.md');
  const shown = () => project.local.call('files.preview', { path: project.folder });
  const { digest } = await shown();
  write('digest.md', `${DAILY}\ncheck: echo new`);
  await expect(apply({ expectedDigest: digest })).rejects.toThrow('changed since');
  expect(await changes({ expectedDigest: (await shown()).digest })).toEqual({ digest: 'created' });
});

describe('a task is known again', () => {
  test('when its name, its file or its whole checkout changes', async () => {
    const path = write('a.md', `${DAILY}\nname: First`);
    await apply();
    const { id } = named('First');
    write('a.md', `${DAILY}\nname: Second`);
    expect(await changes()).toEqual({ Second: 'updated' });
    renameSync(path, join(project.folder, 'b.md'));
    expect(await changes()).toEqual({ Second: 'unchanged' });
    const moved = join(project.home, 'moved');
    renameSync(project.root, moved);
    await apply({ path: join(moved, '.belfry') });
    expect(tasks()).toMatchObject([{ id, target: { workspace: moved } }]);
  });

  test('by its key, whatever else changes', async () => {
    const path = write('a.md', `${DAILY}\nkey: digest`);
    await apply();
    rmSync(path);
    write('b.md', `${DAILY}\nkey: digest`, 'Another instruction');
    expect(await changes()).toEqual({ b: 'updated' });
  });

  test('but not in a second project that has the same files', async () => {
    write('a.md');
    await apply();
    const other = join(project.home, 'other');
    cpSync(project.root, other, { recursive: true });
    expect(await changes({ path: join(other, '.belfry'), prune: true })).toEqual({ a: 'created' });
    expect(tasks().map(({ pausedUntil }) => pausedUntil)).toEqual([null, null]);
  });
});

test('pruning pauses only what this folder made, until its file is back', async () => {
  const own = await project.local.add('Made by hand');
  const path = write('a.md');
  write('b.md', DAILY, 'Other');
  await apply();
  rmSync(path);
  expect(await changes()).toEqual({ a: 'gone', b: 'unchanged' });
  expect(named('a').pausedUntil).toBeNull();
  expect(await changes({ prune: true })).toEqual({ a: 'pruned', b: 'unchanged' });
  expect(tasks().filter(({ pausedUntil }) => pausedUntil)).toEqual([named('a')]);
  expect(project.local.engine.tasks.get(own.id)?.revision).toBe(own.revision);
  write('a.md');
  expect(await changes()).toEqual({ a: 'updated', b: 'unchanged' });
  expect(named('a').pausedUntil).toBeNull();
});

test("the user's pause outlasts an apply, unless the file speaks of it", async () => {
  write('a.md');
  await apply();
  await project.local.call('tasks.pause', { id: named('a').id });
  write('a.md', DAILY, 'Edited');
  await apply();
  expect(named('a')).toMatchObject({ prompt: 'Edited', pausedUntil: 'resumed-by-hand' });
  write('a.md', `${DAILY}\npaused: false`);
  await apply();
  expect(named('a').pausedUntil).toBeNull();
});

test('a file follows another by name, in any order, and never in a loop', async () => {
  write('a.md', 'when: after Build fails\nworkspace: ..');
  write('b.md', `${DAILY}\nname: Build`);
  await apply();
  expect(named('a').rule).toMatchObject({ kind: 'after-task', taskId: named('Build').id });
  write('b.md', 'when: after a\nworkspace: ..\nname: Build');
  await expect(apply()).rejects.toThrow('b.md:2: when');
});

test.each([
  [`${DAILY}\ntimout: 5m`, 'bad.md:4: timout: There is no such option'],
  [`${DAILY}\ntimeout: soon`, 'bad.md:4: timeout'],
  [`${DAILY}\nworkspace: .`, 'bad.md:4: workspace: It is given more than once'],
  [`${DAILY}\nchannel: Nobody`, 'bad.md:4: channel'],
  [`${DAILY}\nname: "open`, 'not valid YAML'],
  ['when: now and then\nworkspace: ..', 'bad.md:2: when'],
  ['when: 2001-01-01 09:00\nworkspace: ..', 'bad.md:2: when'],
  ['when: daily 09:00\nworkspace: nowhere', 'bad.md:3: workspace'],
  ['when: daily 09:00', 'Say where the task runs'],
])('one file at fault changes nothing, and is named: %j', async (keys, message) => {
  write('a.md');
  write('bad.md', keys);
  await expect(apply()).rejects.toThrow(message);
  expect(tasks()).toEqual([]);
});

test('a file as people save and type it gives the same task', async () => {
  write('a.md', 'name: "007"\nwhen: "*/30 * * * *"\nworkspace: ".."\noff-peak: true', 'One\nTwo');
  const typed = write(
    'b.md',
    'Name: 007\nwhen：*/30 * * * * # often\nworkspace: ../\noffPeak: Yes',
    'One\nTwo',
  );
  writeFileSync(typed, `\uFEFF${readFileSync(typed, 'utf8').replaceAll('\n', '\r\n')}`);
  await apply();
  const [clean, messy] = tasks().map(contentOf);
  expect(messy).toEqual(clean);
  writeFileSync(typed, Buffer.from(readFileSync(typed, 'utf8'), 'utf16le'));
  await expect(apply()).rejects.toThrow(/b\.md: .*Save it as UTF-8/);
});

test('many files are stored in batches, once, and what is deleted meanwhile stays so', async () => {
  const names = Array.from({ length: 260 }, (_, index) => `task-${1000 + index}.md`);
  for (const name of names) write(name);
  await Promise.all([apply(), apply()]);
  expect(tasks()).toHaveLength(260);
  await apply({ requestId: 'too-large-to-keep' });

  for (const name of names) write(name, DAILY, 'Edited');
  const { id } = named('task-1259');
  const { events } = project.local.engine;
  const removing = new Promise((resolve) => events.once('tasks-saved', resolve)).then(() =>
    project.local.call('tasks.remove', { id }),
  );
  await Promise.all([apply({ requestId: 'too-large-to-keep' }), removing]);
  expect(tasks().map(({ prompt }) => prompt)).toEqual(Array(259).fill('Edited'));
});

test('a doubled opening line changes nothing', async () => {
  write('digest.md', `---\n\n${DAILY}`);
  await apply();
  expect(tasks()).toMatchObject([{ prompt: 'Summarise the commits.', rule: { time: '09:00' } }]);
});
