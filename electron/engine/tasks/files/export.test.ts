import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { addChannel, DAILY, useProject } from '../../../../e2e/rig/task-files';
import { contentOf } from '../../../../shared/task';
import { DAY, toIso } from '../../../../shared/time';

const project = useProject();
const exportAll = () => project.local.call('export.files', { folder: project.folder });

const RULES = [
  'daily 09:00',
  'every 90m',
  'weekly mon,wed 09:00',
  'monthly last 18:00',
  '*/15 9-17 * * 1-5',
  'FREQ=MONTHLY;BYDAY=2TU;BYHOUR=9;BYMINUTE=0',
  'in 3d',
  '@reboot',
];

async function addVariety() {
  const { local } = project;
  const target = { kind: 'new', workspace: project.root } as const;
  for (const text of RULES)
    await local.add('Hello', { name: text, rule: { kind: 'text', text }, target });
  project.write(
    'full.md',
    `${DAILY}\nname: 'no: "日报" #1'\nzone: Asia/Shanghai\ndays: weekdays\ncount: 40\nrolling: true\nrenew-runs: 5
permission: workspace-write\nmodel: deepseek/v4\neffort: high\nfinish-by: 08:00\ntimeout: 90m\nretries: 2
check: test -f "a b" && echo '#'\nverify: npm test\nuntil-done: true\nchannel: Team`,
    'One\n\n---\n\n  two: 2',
  );
  project.write('next.md', 'when: after full fails\nnotify-only: true');
  await addChannel(local, 'Team');
  await project.apply();
  await local.call('tasks.pause', { id: project.named('@reboot').id });
  await local.call('tasks.pause', {
    id: project.named('in 3d').id,
    until: toIso(Date.now() + DAY),
  });
  await local.call('tasks.skipNext', { id: project.named('monthly last 18:00').id });
}

test('exported files change nothing here, and give the same tasks elsewhere', async () => {
  await addVariety();
  const folder = join(project.root, 'exported');
  const files = await project.local.call('export.files', { folder });
  expect(files).toHaveLength(RULES.length + 2);
  expect(new Set(Object.values(await project.changes({ path: folder })))).toEqual(
    new Set(['unchanged']),
  );

  const other = await project.another();
  const team = await addChannel(other, 'Team');
  await other.call('files.apply', { path: folder });
  for (const task of project.tasks()) {
    const [here, there] = await Promise.all(
      [project.local, other].map((local) => local.call('tasks.get', { id: task.id })),
    );
    expect(contentOf(there!)).toEqual({
      ...contentOf(here!),
      channels: task.channels.map(() => team),
    });
    expect(there).toMatchObject({ pausedUntil: here!.pausedUntil, nextDueAt: here!.nextDueAt });
  }
});

test('a count that went on through an edit is exported as what is left of it', async () => {
  const { local } = project;
  const start = toIso(Date.now() - 3 * DAY + 60_000);
  const rule = { kind: 'interval', seconds: 86_400, anchor: start, start, count: 5 } as const;
  const { id } = await local.add('Hello', { rule });
  const edited = await local.call('tasks.update', { id, rule: { ...rule, seconds: 60 } });
  expect(edited.rule).toMatchObject({ count: 5, used: { count: 2 } });
  const [file] = await exportAll();
  expect(readFileSync(file!.path, 'utf8')).toContain('count: 3');
  expect(await project.changes()).toEqual({ 'A task': 'unchanged' });

  const other = await project.another();
  await other.call('files.apply', { path: project.folder });
  expect(await other.call('tasks.get', { id })).toMatchObject({ status: 'active' });
});

test('the schema takes every export, and no misspelt key or value', async () => {
  await addVariety();
  const schema = z.fromJSONSchema({
    ...(await project.local.call('files.schema', {})),
    anyOf: undefined,
  });
  for (const { text } of await project.local.call('export.files', {})) {
    expect(text).not.toContain('the-token');
    expect(schema.safeParse(parse(text!.split('---\n')[1]!)).error).toBeUndefined();
  }
  for (const wrong of [
    { timout: '5m' },
    { permission: 'all' },
    { retries: -1 },
    { timeout: 'soon' },
  ])
    expect(schema.safeParse({ when: '@daily', workspace: '.', ...wrong }).success).toBe(false);
});

test("an export keeps other files, and a current file's comments", async () => {
  const path = project.write('digest.md', `# Why we do this\n${DAILY}`);
  await project.apply();
  writeFileSync(join(project.folder, 'notes.md'), 'Mine');
  await project.local.add('Hello', { name: '../Notes' });
  await exportAll();
  await exportAll();
  expect(readdirSync(project.folder)).toHaveLength(3);
  expect(readFileSync(join(project.folder, 'notes.md'), 'utf8')).toBe('Mine');
  expect(readFileSync(path, 'utf8')).toContain('# Why');

  await project.local.call('tasks.update', { id: project.named('digest').id, prompt: 'Edited' });
  await exportAll();
  expect(readFileSync(path, 'utf8')).toMatch(/workspace: \.\.\n[^]*Edited/);
});

test('an export does not write over an edit that has yet to be applied', async () => {
  project.write('digest.md');
  await project.apply();
  const path = project.write('digest.md', DAILY, 'Not applied yet');
  await expect(exportAll()).rejects.toThrow('digest.md');
  expect(readFileSync(path, 'utf8')).toContain('Not applied yet');
  await project.apply();
  expect(await exportAll()).toMatchObject([{ path }]);
});

test('nor over an edit of an exported file that was never applied', async () => {
  const { id } = await project.local.add('First');
  const [{ path }] = await exportAll();
  await project.local.call('tasks.update', { id, prompt: 'Second' });
  await exportAll();
  writeFileSync(path, readFileSync(path, 'utf8').replace('Second', 'By hand'));
  await expect(exportAll()).rejects.toThrow('has not been applied');
  expect(readFileSync(path, 'utf8')).toContain('By hand');
});

test('a file that is rewritten keeps its comments', async () => {
  const keys = '# Top\nwhen: @daily # Early\n# Here\nworkspace: ..\n# Slow\ntimeout: 2h\n# End';
  const path = project.write('digest.md', keys);
  await project.apply();
  const { id } = project.named('digest');
  await project.local.call('tasks.update', { id, prompt: 'Edited' });
  await exportAll();
  const text = readFileSync(path, 'utf8');
  for (const kept of [/# Top\nwhen: .* # Early/, /# Here\nworkspace/, /# Slow/, /# End/, /Edited/])
    expect(text).toMatch(kept);
  expect(await project.changes()).toEqual({ digest: 'unchanged' });
});
