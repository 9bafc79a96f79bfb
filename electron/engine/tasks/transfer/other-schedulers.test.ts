import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fixture, importFiles, notes, options, store } from '../../../../e2e/rig/import-files';
import { LIMITS } from '../../../../shared/limits';
import { defaultWorkspace } from '../fallback-workspace';
import { previewImport } from './preview';

const { folder, saved, preview } = importFiles();

describe.each(['dsh-automation', 'dsh-plugin-automations'])('a store that %s wrote', (plugin) => {
  const expected = JSON.parse(readFileSync(fixture(plugin, 'expected.json'), 'utf8'));
  const content = readFileSync(fixture(plugin, expected.file), 'utf8');
  const at = { after: Date.parse(expected.after), deviceZone: 'America/Los_Angeles' };
  const dueTimes = ({ tasks }) => tasks.map(({ id, prompt, next }) => ({ id, prompt, next }));

  test("gives the plugin's own due times", async () => {
    const result = await preview(content, at);
    expect(result).toMatchObject({ source: plugin, rejected: [] });
    expect(dueTimes(result)).toEqual(dueTimes(expected));
    expect(result.tasks.map(({ status }) => status)).toEqual(
      expected.tasks.map(({ next, mode }) =>
        next.length > 0 || mode === 'when_idle' ? 'paused' : 'ended',
      ),
    );
    expect(result.tasks.map(({ timing }) => timing.mode === 'off-peak')).toEqual(
      expected.tasks.map(({ mode }) => mode === 'when_idle'),
    );
  });

  test('is the same with a byte order mark, CRLF and unknown keys', async () => {
    const changed = content
      .replace(/"(kind|prompt|unit)":/g, '"extra": {"a": 1}, $&')
      .replaceAll('\n', '\r\n');
    expect(await preview(`\uFEFF${changed}`, at)).toEqual(await preview(content, at));
    await expect(preview(Buffer.from(`\uFEFF${content}`, 'utf16le'), at)).rejects.toThrow(
      'Save it as UTF-8',
    );
  });
});

describe('dsh-automation-center', () => {
  const definition = {
    name: 'Digest',
    prompt: 'Summarise.',
    status: 'active',
    schedule: { kind: 'weekly', weekdays: ['SU'], time: '09:00', timeZone: 'Europe/Paris' },
    cwd: folder,
    agentPreset: 'code',
    provider: 'p',
    model: 'm',
    permissionPreset: 'workspace-write',
    runTimeoutMinutes: 5,
  };
  const read = (...changes) =>
    preview(
      store(
        'dsh_automation_center',
        'definitions',
        changes.map((change) => change && { ...definition, ...change }),
      ),
    );

  test('keeps the settings of both schemas', async () => {
    const { tasks } = await read(
      {},
      { modelPolicy: { mode: 'inherit' }, status: 'paused' },
      {
        modelPolicy: { mode: 'pinned', provider: 'q', model: 'n', reasoningEffort: 'high' },
        reviewMode: 'worktree',
      },
    );
    expect(tasks).toMatchObject([
      {
        preset: 'code',
        permission: 'workspace-write',
        timeoutSeconds: 300,
        model: { provider: 'p', model: 'm' },
        notes: [],
      },
      { model: null, wasPaused: true },
      { model: { provider: 'q', model: 'n', effort: 'high' }, worktree: true },
    ]);
  });

  test('never grants more than workspace-write', async () => {
    const { tasks } = await read({ permissionPreset: 'full-access' }, { permissionPreset: 'root' });
    expect(tasks.map(({ permission }) => permission)).toEqual(['workspace-write', 'read-only']);
    expect(tasks.map(({ notes }) => notes.length)).toEqual([1, 1]);
  });

  test('rejects bad entries one by one, with the reason', async () => {
    const { tasks, rejected } = await read(
      { schedule: { kind: 'lunar' } },
      { schedule: { kind: 'daily', time: '09:00', timeZone: 'Mars/Olympus' } },
      { prompt: ' ' },
      { prompt: 'x'.repeat(LIMITS.promptLength + 1) },
      null,
      { id: 'twin' },
      { id: 'twin' },
    );
    expect(tasks.map(({ id }) => id)).toEqual(['twin']);
    expect(rejected.map(({ id, reason }) => `${id} ${reason}`)).toEqual(
      [
        /row-0 schedule.kind/,
        /row-1 .*Mars/,
        /row-2 prompt/,
        /row-3 prompt/,
        /row-4 .*object/,
        /twin .*same id/,
      ].map((words) => expect.stringMatching(words)),
    );
  });

  test('mends what it can, and says so', async () => {
    const { tasks } = await read(
      { name: '🚀'.repeat(100) },
      { cwd: 'C:\\gone' },
      { id: '../../x' },
    );
    expect(tasks[0].name).toBe(`${'🚀'.repeat(59)}…`);
    expect(notes(tasks[1])).toContain('C:\\gone is not on this computer');
    expect(tasks[2].id).toMatch(/^[\da-f]{32}$/);
  });
});

describe('dsh-plugin-automations, version 2', () => {
  const row = (schedule, more = {}) => ({
    prompt: 'Check the links.\nAll of them.',
    schedule,
    scheduledAt: '2027-01-03T23:30:00.000Z',
    mode: 'on_time',
    state: 'pending',
    ...more,
  });
  const cron = (expression, more?) => row({ type: 'cron', expression }, more);
  const read = (rows, more?) => preview(store('scheduled_tasks', 'tasks', rows, 2), more);

  test("reads cron in the device's zone, with its title", async () => {
    const [task] = (
      await read([cron('0 30 7 * * *', { sessionTitleTemplate: 'L {{scheduledAt:MM}}' })])
    ).tasks;
    expect(task).toMatchObject({
      name: 'Check the links.',
      title: 'L {{scheduledAt:MM}}',
      permission: 'read-only',
      nextDueAt: '2127-06-01T23:30:00.000Z',
    });
    expect(task.target.workspace).toBe(defaultWorkspace());
    expect(notes(task)).toContain(defaultWorkspace());
  });

  test('takes the workspace that it is given', async () => {
    expect(
      (await read([cron('0 0 9 * * *')], { workspace: folder })).tasks[0].target.workspace,
    ).toBe(folder);
  });

  test("keeps the plugin's reading of two day fields", async () => {
    expect((await read([cron('0 0 9 */2 * 1')])).tasks[0].rule.expression).toBe('0 0 9 1-31/2 * 1');
  });

  test('rejects a rule that repeats within a minute', async () => {
    expect((await read([cron('*/5 * * * * *')])).rejected[0].reason).toContain('once a minute');
  });

  test('a finished one-time task never fires again', async () => {
    const once = { type: 'once', scheduledAt: '2127-07-01T08:00:00+08:00' };
    const { tasks } = await read([row(once), row(once, { state: 'completed' })]);
    expect(tasks.map(({ next }) => next)).toEqual([['2127-07-01T00:00:00.000Z'], []]);
    expect(Date.parse(tasks[1].rule.at)).toBeLessThanOrEqual(Date.now());
  });
});

describe("DSH's schedule.json", () => {
  const record = (more) => ({
    title: 'Report',
    prompt: 'Check.',
    timeZone: 'UTC',
    scheduledAt: '2127-06-01T08:00:00.000Z',
    ...more,
  });
  const read = (rows) => preview(store('schedule', 'tasks', rows, 2));

  test.each([
    [{ kind: 'at' }, ['06-01T08:00']],
    [{ kind: 'after', afterSeconds: 60 }, ['06-01T08:00']],
    [{ kind: 'every', everySeconds: 5400 }, ['06-01T08:00', '06-01T09:30', '06-01T11:00']],
    [
      { kind: 'daily', time: '09:00:00.000', timeZone: 'Asia/Shanghai' },
      ['06-01T01:00', '06-02T01:00', '06-03T01:00'],
    ],
    [
      { kind: 'weekly', time: '09:00:00.000', weekdays: [1, 7] },
      ['06-01T09:00', '06-02T09:00', '06-08T09:00'],
    ],
    [{ kind: 'cron', expression: '0 9 */2 * 1' }, ['06-09T09:00', '06-23T09:00', '07-07T09:00']],
    [
      { kind: 'rrule', rrule: 'DTSTART:21270605T090000Z\nRRULE:FREQ=DAILY;COUNT=1' },
      ['06-05T09:00'],
    ],
  ])('%j', async (kind, next) => {
    const [task] = (await read([{ sessionId: 's1', status: 'active', record: record(kind) }]))
      .tasks;
    expect(task.next).toEqual(next.map((each) => `2127-${each}:00.000Z`));
    expect(task).toMatchObject({
      name: 'Report',
      target: { kind: 'existing', conversationId: 's1' },
    });
  });

  test('the targets and states of version 2', async () => {
    const daily = record({ kind: 'daily', time: '09:00:00.000' });
    const once = { kind: 'new_once', sessionId: 's2', create: { cwd: folder } };
    const { tasks } = await read([
      {
        record: daily,
        sessionId: 'old',
        target: { kind: 'new', create: { cwd: folder, agentPreset: 'code' } },
      },
      { record: daily, target: once, status: 'paused' },
      { record: daily, target: once, lastDelivery: {}, status: 'ended' },
    ]);
    expect(tasks).toMatchObject([
      { target: { kind: 'new', workspace: folder }, preset: 'code' },
      { target: { kind: 'rolling', workspace: folder }, wasPaused: true },
      {
        target: { kind: 'existing', conversationId: 's2' },
        status: 'ended',
        next: [],
        rule: { end: expect.any(String) },
      },
    ]);
  });
});

describe('dsh-cron-scheduler', () => {
  const definition = (id, cron) => ({
    version: 1,
    id,
    name: id,
    prompt: 'Test.',
    cron,
    status: 'active',
    cwd: folder,
    permission: 'read-only',
  });

  test('one definition', async () => {
    const result = await preview(definition('a', '15 8 * * MON-FRI'));
    expect(result.tasks[0].nextDueAt).toBe('2127-06-02T00:15:00.000Z');
    expect(result.switchOff.en).toContain('crontab');
  });

  test.each(['cron', 'cron/definitions'])(
    'the folder %s, with a damaged file in it',
    async (path) => {
      saved(definition('a', '@daily'), 'cron/definitions/a.json');
      saved(definition('b', '@reboot'), 'cron/definitions/b.json');
      saved('{"id": "c", ', 'cron/definitions/c.json');
      saved('junk', 'cron/definitions/._a.json');
      const { tasks, rejected } = await previewImport(join(folder, path), options);
      expect(tasks).toMatchObject([
        { id: 'a' },
        { id: 'b', rule: { kind: 'reboot' }, status: 'paused' },
      ]);
      expect(rejected).toMatchObject([{ id: 'c', reason: expect.stringContaining('damaged') }]);
    },
  );
});

test('a status that Belfry does not know counts as paused', async () => {
  const { tasks } = await preview({ id: 'a', prompt: 'Hi', cron: '@daily', status: 'disabled' });
  expect(tasks).toMatchObject([{ wasPaused: true }]);
});
