import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { startEventKit } from '../../../../e2e/rig/events';
import { gitIn, makeRepository, writeFiles } from '../../../../e2e/rig/repository';

const kit = await startEventKit();
afterAll(kit.stop);

const repository = () => makeRepository(kit.folder(), { 'a.txt': 'a' });
const tip = (folder: string) => gitIn(folder, 'rev-parse', 'HEAD').trim();
function commit(folder: string, subject: string) {
  gitIn(folder, 'commit', '--allow-empty', '-m', subject);
  return tip(folder);
}

test('a branch that moves gives its range, also after a restart, and another branch nothing', async () => {
  const folder = repository();
  const first = tip(folder);
  const id = await kit.add('on commit main', folder);
  const [second, third] = [commit(folder, '第二'), commit(folder, 'Third')];
  expect(await kit.inputsUntil(id, 'Third')).toEqual([
    `main has moved: ${first}..${third}\nNew commits: 2\n${third} Test: Third\n${second} Test: 第二`,
  ]);

  gitIn(folder, 'switch', '-c', 'side');
  commit(folder, 'Aside');
  gitIn(folder, 'switch', 'main');
  await kit.local.restart(() => commit(folder, 'While off'));
  const [, later, ...more] = await kit.inputsUntil(id, 'While off');
  expect(later).toContain(`${third}..${tip(folder)}\nNew commits: 1`);
  expect(more).toEqual([]);

  gitIn(folder, 'commit', '--amend', '--allow-empty', '-m', 'Amended');
  expect((await kit.inputsUntil(id, 'Amended'))[2]).toContain('It was forced');
});

test("a remote's branch is fetched, and the user's checkout stays as it is", async () => {
  const [upstream, clone] = [repository(), kit.folder()];
  gitIn(clone, 'clone', upstream, '.');
  const checkedOut = tip(clone);
  const before = commit(upstream, 'Before the task');
  const id = await kit.add('on commit origin/main', clone);
  await kit.local.restart(() => commit(upstream, 'Pushed'));
  const [input, ...more] = await kit.inputsUntil(id, 'Pushed');
  expect(input).toContain(`origin/main has moved: ${before}..${tip(upstream)}`);
  expect(more).toEqual([]);
  expect(tip(clone)).toBe(checkedOut);
});

test("a new repository's first commit counts", async () => {
  const folder = kit.folder();
  gitIn(folder, 'init', '--initial-branch=main');
  const id = await kit.add('on commit main', folder);
  commit(folder, 'Born');
  expect(await kit.inputsUntil(id, 'Born')).toHaveLength(1);
});

test('a ref or a repository that is not there is refused', async () => {
  await expect(kit.add('on commit mian', repository())).rejects.toThrow(
    'no branch or tag named mian',
  );
  await expect(kit.add('on commit main')).rejects.toThrow('not a git repository');
});

test("a task file's ref is checked, and a commit just after the apply counts", async () => {
  const path = repository();
  const write = (ref: string) =>
    writeFiles(path, { 'look.md': `---\nworkspace: .\nwhen: on commit ${ref}\n---\nLook.` });
  write('mian');
  await expect(kit.local.call('files.preview', { path })).rejects.toThrow(
    /look.md:3: when: .*mian/,
  );
  write('main');
  const { tasks } = await kit.local.call('files.apply', { path });
  commit(path, 'At once');
  expect(await kit.inputsUntil(tasks[0]!.id, 'At once')).toHaveLength(1);
});

test('an import tells of a ref that is not there, and the task starts when it is', async () => {
  const folder = repository();
  gitIn(folder, 'branch', 'next');
  const id = await kit.add('on commit next', folder);
  const path = join(kit.folder(), 'tasks.json');
  writeFileSync(path, JSON.stringify(await kit.local.call('export.tasks', {})));
  await kit.local.call('tasks.remove', { id });
  gitIn(folder, 'branch', '--delete', 'next');

  const { tasks } = await kit.local.call('import.apply', { path });
  const lack = 'no branch or tag named next';
  expect(JSON.stringify(tasks.find((task) => task.id === id)?.notes)).toContain(lack);
  const warnings = async () => JSON.stringify((await kit.local.call('tasks.get', { id })).warnings);
  await vi.waitFor(async () => expect(await warnings()).toContain(lack), 20_000);
  gitIn(folder, 'branch', 'next');
  expect(await kit.inputsUntil(id, 'next has moved')).toHaveLength(1);
});
