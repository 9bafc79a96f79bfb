import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { startLocalEngine, type LocalEngine } from '../../../e2e/rig/local-engine';
import { validate } from '../../../shared/validate';
import { readEndpoint } from '../features/channels/endpoints';
import { JsonStore, type Unchecked } from './json-store';
import { TASK_MIGRATIONS, upgradeTask } from './task-format';

const released = [...TASK_MIGRATIONS];
let belfry: LocalEngine;
beforeEach(async () => {
  // Just after the folders were written, while what waits in them is not yet due.
  vi.useFakeTimers({
    toFake: ['Date'],
    now: Date.parse('2027-01-02T16:45Z'),
    shouldAdvanceTime: true,
  });
  belfry = await startLocalEngine();
});
afterEach(async () => {
  TASK_MIGRATIONS.splice(released.length);
  vi.unstubAllEnvs();
  await belfry.stop();
  vi.useRealTimers();
});

const fixture = (name: string) => join(import.meta.dirname, 'fixtures', name);
const open = (name: string, meanwhile?: () => void) =>
  belfry.restart(() => {
    rmSync(belfry.home, { recursive: true });
    cpSync(fixture(name), belfry.home, { recursive: true });
    meanwhile?.();
  });
const names = () => belfry.engine.tasks.all().map(({ name }) => name);
const troubles = () =>
  belfry.engine.notices.all().filter(({ kind }) => kind === 'storage' || kind === 'system');
const proposal = (action: string) =>
  belfry.engine.proposals.values().find((each) => each.action === action)!;

test('the first folder ever written opens whole', async () => {
  await open('version-1');
  expect([names(), troubles()]).toEqual([['晨报', 'Stand up'], []]);
  expect(belfry.engine.settings.current).toMatchObject({
    maxConcurrentRuns: 7,
    pausedUntil: 'resumed-by-hand',
  });
  expect((await belfry.call('runs.list', { search: '提交' })).items).toMatchObject([
    { state: 'done', answer: '昨天有三次提交。' },
  ]);
  expect(belfry.engine.openRuns.all()).toMatchObject([
    { task: { name: '晨报' }, progress: { sending: { saved: true } } },
  ]);
});

test('a folder written by 0.1.0 opens whole, and again once it has been upgraded', async () => {
  const stored: { id: string; revision: number; prompt: string; activeSince: string }[] =
    JSON.parse(readFileSync(join(fixture('0.1.0'), 'tasks.json'), 'utf8')).tasks;
  await open('0.1.0');
  await belfry.restart();
  const { tasks, settings, secrets, openRuns, ledger } = belfry.engine;

  expect([names(), troubles()]).toEqual([
    ['晨报', 'Tidy', 'At boot', 'Afterwards', 'Proposed'],
    [],
  ]);
  expect(tasks.all()).toMatchObject(
    stored.map(({ id, revision, prompt, activeSince }) => ({ id, revision, prompt, activeSince })),
  );
  const [channel] = settings.current.channels;
  expect(channel).toMatchObject({ name: 'Team', id: tasks.all()[0]!.channels[0] });
  expect(readEndpoint(secrets, channel!.id)).toMatchObject({ secret: 'fixture-key' });

  const runs = (await belfry.call('runs.list', {})).items;
  expect(runs.filter(({ state }) => state === 'done')).toMatchObject([
    { answer: 'Stretch.' },
    { taskName: 'Tidy', review: { state: 'pending', files: 1, insertions: 1 } },
    { answer: '昨天有三次提交。', sends: [{ channelName: 'Team', state: 'sent' }] },
  ]);
  expect(runs.map((run) => ledger.snapshots.of(run).name)).toEqual(runs.map((run) => run.taskName));
  expect(openRuns.all()).toMatchObject([
    { task: { rule: { kind: 'reboot' } }, progress: { sending: { saved: true } } },
    { task: { rule: { kind: 'after-task' } }, run: { trigger: 'snooze' } },
  ]);

  for (const action of ['create', 'update', 'pause'])
    await belfry.call('proposals.accept', { id: proposal(action).id });
  expect(tasks.get(stored[0]!.id)).toMatchObject({ pausedUntil: 'resumed-by-hand' });
  expect(tasks.get(stored[3]!.id)).toMatchObject({ prompt: 'Stretch, then walk.' });
  expect(tasks.get(stored[4]!.id)).toMatchObject({ proposed: false });
});

test.each([
  ['Asia/Shanghai', undefined],
  ['Europe/Paris', 'Asia/Shanghai'],
])('on a device in %s, the events of 0.1.0 have the zone %s', async (device, zone) => {
  vi.stubEnv('TZ', device);
  await open('0.1.0', () => {
    const ledger = new DatabaseSync(join(belfry.home, 'ledger.sqlite'));
    ledger.exec(`UPDATE shelves SET value = json_set(value, '$.failures', 5, '$.pausedByFailures', json('true'))
      WHERE value ->> 'rule' LIKE '%after-task%'`);
    ledger.close();
  });
  const { tasks, openRuns, ledger } = belfry.engine;
  const zones = (holders: readonly { rule: { zone?: string } }[]) =>
    holders.map(({ rule }) => rule.zone);
  expect(zones(tasks.all())).toEqual(['Asia/Shanghai', 'Asia/Shanghai', zone, zone, zone]);
  expect(zones(openRuns.all().map(({ run }) => ledger.snapshots.of(run)))).toEqual([zone, zone]);
  expect(zones([proposal('create').content!, proposal('update').content!])).toEqual([zone, zone]);

  await belfry.restart();
  const { id } = tasks.all()[3]!;
  expect(await belfry.call('tasks.get', { id })).toMatchObject({
    revision: 1,
    pausedByFailures: true,
  });
  expect((await belfry.call('runs.list', { taskId: id })).items).toHaveLength(2);
});

test('an event keeps the zone in which its finish-by time or its title is read', () => {
  vi.stubEnv('TZ', 'Asia/Shanghai');
  const task = { rule: { kind: 'reboot', zone: 'Asia/Shanghai' }, title: '{{name}}' };
  expect(upgradeTask(task, 1).rule).toEqual({ kind: 'reboot' });
  for (const more of [
    { timing: { mode: 'finish-by', time: '08:00' } },
    { title: '{{startedAt:LL}}' },
  ])
    expect(upgradeTask({ ...task, ...more }, 1).rule).toEqual(task.rule);
});

test("a writing task's check of 0.1.0 goes on running as the user", () => {
  const check = { command: 'gh issue list' };
  const task = { check, permission: 'workspace-write' };
  expect(upgradeTask(task, 1).check).toEqual({ ...check, sandbox: false });
  expect(upgradeTask({ ...task, worktree: true }, 1).check).toEqual(check);
});

test('an export of 0.1.0 is imported whole', async () => {
  vi.stubEnv('TZ', 'Asia/Shanghai');
  await belfry.call('import.apply', { path: fixture('0.1.0-export.json') });
  const [, leader, ...events] = belfry.engine.tasks.all();
  expect(names()).toEqual(['晨报', 'Tidy', 'At boot', 'Afterwards']);
  expect(events.map(({ rule }) => rule)).toEqual([
    { kind: 'reboot' },
    { kind: 'after-task', taskId: leader!.id, on: 'done' },
  ]);
});

test('one new migration reaches tasks, snapshots and proposals, each once', async () => {
  await open('0.1.0');
  await belfry.restart(() => TASK_MIGRATIONS.push((task) => ({ ...task, name: `${task.name}!` })));
  const { id } = await belfry.run('New.', { name: 'New' });
  belfry.engine.proposals.put(proposal('create').id, proposal('create'));
  await belfry.restart();

  const { tasks, openRuns, ledger } = belfry.engine;
  expect(names()).toEqual(['晨报!', 'Tidy!', 'At boot!', 'Afterwards!', 'Proposed!', 'New']);
  expect(tasks.all().map(({ revision }) => revision)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(openRuns.all().map(({ task }) => task.name)).toEqual(['At boot!', 'Afterwards!']);
  expect(ledger.snapshots.of(ledger.runs.get(id)!).name).toBe('New');
  expect(proposal('create').content?.name).toBe('Proposed!');
  expect(proposal('update').content?.name).toBe('Afterwards!');
});

test('a checksum spares the reading only until the schema gains a field, however deep', () => {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-format-'));
  let readings = 0;
  const store = (inner: z.ZodRawShape) => {
    const schema = z.object({ inner: z.object(inner) });
    const read = ({ found }: Unchecked) => (readings++, validate(schema, found.fields));
    const format = { version: 1, schema, empty: { inner: {} }, read };
    return new JsonStore(join(folder, 'file.json'), format, () => {});
  };
  const [before, after] = [{ a: z.int() }, { a: z.int(), b: z.int().default(2) }];
  store(before).save({ inner: { a: 1 } });
  expect([store(before).data, readings]).toEqual([{ inner: { a: 1 } }, 0]);
  expect([store(after).data, readings]).toEqual([{ inner: { a: 1, b: 2 } }, 1]);
  expect([store(after).data, readings]).toEqual([{ inner: { a: 1, b: 2 } }, 1]);
  rmSync(folder, { recursive: true });
});
