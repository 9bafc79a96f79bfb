import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { contentOf } from '../../../../shared/task';
import type { RunSummary } from '../../../../shared/run';
import { startLocalEngine, type LocalEngine } from '../../../../e2e/rig/local-engine';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const AUTOMATION = join(FIXTURES, 'dsh-automation/dsh_automation.json');
const SCHEDULED_TASKS = join(FIXTURES, 'dsh-plugin-automations/scheduled_tasks.json');

let local: LocalEngine;
let userHome: string;

beforeEach(async () => {
  userHome = mkdtempSync(join(tmpdir(), 'belfry-user-'));
  vi.stubEnv('HOME', userHome).stubEnv('USERPROFILE', userHome);
  local = await startLocalEngine();
});

afterEach(async () => {
  await local.stop();
  vi.unstubAllEnvs();
  rmSync(userHome, { recursive: true });
});

const listed = async () => (await local.call('tasks.list', {})).items;

test('tasks arrive paused, in one write, and a second import adds nothing', async () => {
  const before = readFileSync(AUTOMATION);
  const writes = vi.fn();
  local.engine.events.on('tasks-saved', writes);
  await local.call('import.preview', { path: AUTOMATION });
  expect(await listed()).toEqual([]);

  const results = await Promise.all(
    [1, 2].map(() => local.call('import.apply', { path: AUTOMATION })),
  );
  expect(
    results.flatMap(({ tasks }) => tasks).filter((task) => !task.alreadyImported),
  ).toHaveLength(8);
  expect(writes).toHaveBeenCalledOnce();
  await local.restart();
  const tasks = await listed();
  expect(tasks).toHaveLength(8);
  expect(tasks.filter(({ status }) => status !== 'paused' && status !== 'ended')).toEqual([]);
  expect(tasks[0]?.health).toEqual({ state: 'blocked', reason: 'workspace-missing' });
  expect(readFileSync(AUTOMATION)).toEqual(before);
});

test('starting them all runs the one-off that was still waiting, and nothing else that was due', async () => {
  const { tasks } = await local.call('import.apply', { path: SCHEDULED_TASKS });
  expect(existsSync(join(userHome, 'belfry-workspace'))).toBe(true);
  await local.call('tasks.bulk', { ids: tasks.map(({ id }) => id), action: 'resume' });
  local.engine.tick();
  const daily = (await listed()).filter(({ rule }) => rule.kind === 'daily');
  expect(daily.map(({ status }) => status)).toEqual(Array(4).fill('active'));
  await local.restart();
  local.engine.tick();
  expect((await local.call('runs.list', {})).items).toMatchObject([
    { taskName: '整理本月的 issue。', state: 'waiting', dueAt: '2027-01-02T09:49:44.477Z' },
  ]);
});

test('first run finds what is under DSH_HOME, each task once', async () => {
  const storages = join(local.home, 'dsh/storages');
  mkdirSync(storages, { recursive: true });
  cpSync(AUTOMATION, join(storages, 'dsh_automation.json'));
  cpSync(SCHEDULED_TASKS, join(storages, 'scheduled_tasks.json'));
  const migrated = readFileSync(AUTOMATION, 'utf8').replace(
    'dsh_automation',
    'dsh_automation_center',
  );
  writeFileSync(join(storages, 'dsh_automation_center.json'), migrated);
  writeFileSync(join(storages, 'schedule.json'), '{');

  const found = await local.call('import.discover', {});
  expect(found).toMatchObject([
    { source: 'dsh-automation-center', tasks: 8 },
    { source: 'dsh-plugin-automations', tasks: 8 },
  ]);
  for (const { path } of found) await local.call('import.apply', { path });
  expect(await local.call('import.discover', {})).toEqual([]);
});

test('an export comes back the same, without its secrets', async () => {
  const channel = await local.call('channels.save', {
    name: 'Hook',
    kind: 'json',
    url: 'http://127.0.0.1:0/private-path',
  });
  const leader = await local.add('第一行\n"second"', {
    rule: { kind: 'text', text: 'every 7h', days: 'cn-workdays', count: 9 },
    target: { kind: 'new', workspace: userHome },
    check: { command: 'true', timeoutSeconds: 5, includeOutput: false },
    channels: [channel.id],
  });
  await local.add('Then.', { rule: { kind: 'after-task', taskId: leader.id } });
  await local.call('import.apply', { path: AUTOMATION });
  const contents = () => local.engine.tasks.all().map((task) => [task.id, contentOf(task)]);
  const before = contents();
  const path = join(userHome, 'export.json');
  writeFileSync(path, JSON.stringify(await local.call('export.tasks', {})));
  expect(readFileSync(path, 'utf8')).not.toContain('private-path');

  await local.call('import.apply', { path });
  expect(contents()).toEqual(before);
  await local.call('tasks.bulk', { ids: (await listed()).map(({ id }) => id), action: 'remove' });
  expect((await local.call('import.apply', { path })).rejected).toEqual([]);
  expect(contents()).toEqual(before);
});

describe('records as CSV', () => {
  let real: RunSummary;
  beforeEach(async () => {
    const { prompt, answer, ...summary } = await local.run('Stretch.');
    real = summary;
  });

  function record(index: number, taskName: string, answer: string) {
    const { runs } = local.engine.ledger;
    const dueAt = new Date(Date.now() - index * 1000).toISOString();
    runs.insert({ ...real, id: `r${index}`, taskName, dueAt }, null);
    runs.setText(`r${index}`, 'answer', answer);
  }
  async function exported(filter = {}) {
    const path = join(userHome, 'records.csv');
    const { records } = await local.call('export.records', { path, ...filter });
    return { records, csv: readFileSync(path, 'utf8') };
  }

  test('keep Chinese, quotes and lines, and start no formula', async () => {
    record(1, '日报, "早"', '一\n二');
    ['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '＝1'].forEach((text, index) =>
      record(index + 2, text, text),
    );
    const { csv } = await exported();
    expect(csv).toMatch(/^\uFEFF"task","state",/);
    expect(csv).toContain('\r\n"日报, ""早""","done",');
    expect(csv).toContain('"一\n二"');
    expect(csv).toContain(`"'=1+1"`);
    expect(csv).not.toMatch(/(^|,)"?[=+\-@\t＝]/m);
  });

  test('cover every page, or only what the filter picks', async () => {
    local.engine.ledger.transaction(() => {
      for (let index = 0; index < 1201; index++) record(index, 'Task', 'Answer');
    });
    const { records, csv } = await exported();
    expect([records, new Set(csv.match(/"r\d+"/g)).size]).toEqual([1202, 1201]);
    expect(await exported({ states: ['failed'] })).toEqual({
      records: 0,
      csv: expect.stringMatching(/^\uFEFF"task".*\r\n$/),
    });
  });

  test('a path that cannot be written is refused, and nothing is left behind', async () => {
    mkdirSync(join(userHome, 'taken'));
    for (const path of [join(userHome, 'taken'), join(userHome, 'gone/records.csv')]) {
      await expect(local.call('export.records', { path })).rejects.toThrow('cannot be written');
    }
    expect(readdirSync(userHome)).toEqual(['taken']);
  });
});

test('with DSH away, no reminder is listed and none can be moved', async () => {
  expect(await local.call('reminders.list', {})).toEqual([]);
  await expect(local.call('reminders.move', { id: 'schedule-1' })).rejects.toMatchObject({
    problem: { code: 'unavailable' },
  });
});
