// The built command line, against `belfry serve` with no DSH.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createCli, type Served } from '../../e2e/rig/cli';

const STORE = 'electron/engine/tasks/transfer/fixtures/dsh-plugin-automations';
const EVERY_DAY = ['--when', 'daily 09:00'];

const cli = createCli({ env: { TZ: 'UTC' } });
const remind = (name: string, ...more: string[]) =>
  cli.json(
    'add',
    '--name',
    name,
    '--prompt',
    'Hello',
    '--when',
    'every 1000h',
    '--notify-only',
    ...more,
  );

afterAll(() => cli.close());

describe('with no engine', () => {
  test('previews starts', async () => {
    const next = (when: string, ...more: string[]) =>
      cli.json('next', when, '--after', '2027-03-13T07:30:00Z', ...more);
    expect(await next('30 2 * * *', '--zone', 'America/New_York', '--count', '1')).toEqual([
      '2027-03-15T06:30:00.000Z',
    ]);
    expect(await next('every 10s', '--count', '2')).toEqual([
      '2027-03-13T07:30:10.000Z',
      '2027-03-13T07:30:20.000Z',
    ]);
    expect(await next('0 0 30 2 *')).toEqual([]);
    expect(
      await next(
        'daily 10:00',
        '--zone=Asia/Shanghai',
        '--days=cn-workdays',
        '--off-peak',
        '--count=1',
      ),
    ).toEqual(['2027-03-15T04:00:00.000Z']);
  });

  test('takes a rule and its options as people type them', async () => {
    const options = ['--after=20270101T000000Z', '--days=CN-Workdays', '--count=１'];
    expect(await cli.json('next', "'daily 9:00'", ...options)).toEqual([
      '2027-01-04T09:00:00.000Z',
    ]);
    expect(await cli.json('next', '20900301T090000+0800')).toEqual(['2090-03-01T01:00:00.000Z']);
  });

  test('tells a note that concerns every imported task once', async () => {
    const { stdout } = await cli.run(['import', `${STORE}/scheduled_tasks.json`, '--dry-run']);
    expect(stdout.match(/^.*belfry-workspace/gm)).toEqual([expect.stringMatching(/^Every task: /)]);
  });

  test('previews an import', async () => {
    const expected = JSON.parse(readFileSync(`${STORE}/expected.json`, 'utf8'));
    const result = await cli.json(
      'import',
      `${STORE}/${expected.file}`,
      '--dry-run',
      '--after',
      expected.after,
    );
    const { id, prompt, next } = expected.tasks[0];
    expect(result.rejected).toEqual([]);
    expect(result.tasks).toContainEqual(expect.objectContaining({ id, prompt, next }));
  });

  test('says that it is not running', async () => {
    expect(await cli.run(['list'])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('not running'),
    });
  });
});

describe('with an engine', () => {
  let served: Served;
  beforeAll(async () => {
    served = await cli.serve();
  });

  test('add and edit say how the rule was read', async () => {
    const options = ['--name', 'Said', '--prompt', 'Hello', '--notify-only'];
    const added = await cli.run(['add', ...options, '--when', '每周一、三下午三点半']);
    expect(added.stdout).toContain('Every Monday and Wednesday at 15:30');
    const edited = await cli.run(['edit', 'Said', '--when', 'CRON_TZ=Asia/Tokyo 0 9 * * * # tea']);
    expect(edited.stdout).toMatch(/Every day at 09:00[^]*Asia\/Tokyo/);
    await cli.json('remove', 'Said', '--yes');
  });

  test('takes a task through its life', async () => {
    const { id, ...task } = await remind('Tea');
    expect(task).toMatchObject({ name: 'Tea', prompt: 'Hello', status: 'active' });
    expect(await cli.json('pause', id)).toMatchObject({ status: 'paused', nextDueAt: null });
    expect(await cli.json('resume', id)).toMatchObject({ status: 'active' });
    const run = await cli.json('run', id, '--wait');
    expect(run).toMatchObject({ taskId: id, state: 'done', reason: null, conversationId: null });
    await cli.json('skip', id);
    expect(await cli.json('runs', id)).toMatchObject([{ state: 'skipped' }, { id: run.id }]);
    expect((await cli.run(['remove', id])).code).toBe(2);
    expect(await cli.json('remove', id, '--yes')).toMatchObject({ id });
    expect(await cli.json('list')).toEqual([]);
  });

  test('tries a saved task with changes, and leaves it as it was', async () => {
    const { id, revision } = await remind('Tried');
    expect(await cli.json('test', 'Tried')).toMatchObject({ trigger: 'test', answer: 'Hello' });
    const run = await cli.json('test', 'Tried', '--prompt', 'Bye');
    expect(run).toMatchObject({ answer: 'Bye', taskId: expect.stringContaining(id) });
    expect(await cli.json('remove', id, '--yes')).toMatchObject({ revision, prompt: 'Hello' });
  });

  test('answers a start with what became of it, not with the queue', async () => {
    const task = await cli.json(
      'add',
      '--name',
      'Help',
      '--prompt',
      '--version',
      ...EVERY_DAY,
      '--workspace',
      cli.folder,
      '--finish-by',
      '8pm',
    );
    expect(task).toMatchObject({ prompt: '--version', timing: { time: '20:00' } });
    const run = await cli.json('run', task.id);
    expect(run).toMatchObject({ state: 'waiting', reason: 'host-unreachable' });
    await cli.json('cancel', run.id);
    expect(await cli.json('retry', run.id)).toMatchObject({ reason: 'host-unreachable' });
    await cli.json('remove', task.id, '--yes');
  });

  test('warns that an existing conversation keeps its permission', async () => {
    const { id } = await remind('Follow up');
    expect(
      await cli.run(['edit', id, '--conversation', 'c1', '--permission', 'read-only']),
    ).toMatchObject({ code: 0, stderr: expect.stringContaining('--permission has no effect') });
    await cli.json('remove', id, '--yes');
  });

  test('resolves paths, reads an instruction as Windows saves it, and edits only what is given', async () => {
    mkdirSync(join(cli.folder, '项目'));
    const options =
      '--zone Asia/Tokyo --days weekdays --timeout 1h30m --model a/b/c --check true --off-peak';
    const { stdout } = await cli.run(
      [
        'add',
        '--name',
        'Digest',
        '--prompt',
        '-',
        '--workspace',
        '项目',
        ...EVERY_DAY,
        ...options.split(' '),
        '--json',
      ],
      { cwd: cli.folder, input: '\ufeff- 第一行\r\n- second\r\n' },
    );
    const task = JSON.parse(stdout);
    expect(task).toMatchObject({
      prompt: '- 第一行\n- second',
      target: { kind: 'new', workspace: join(cli.folder, '项目') },
      timeoutSeconds: 5400,
      model: { provider: 'a', model: 'b/c', effort: null },
      timing: { mode: 'off-peak' },
    });

    const edit =
      '--effort high --no-check --no-off-peak --workspace ~ --rolling --renew-runs 5 --json';
    const edited = await cli.run(['edit', task.id, '--when', 'daily 10:00', ...edit.split(' ')], {
      env: { HOME: cli.folder, USERPROFILE: cli.folder },
    });
    expect(JSON.parse(edited.stdout)).toMatchObject({
      prompt: task.prompt,
      rule: { kind: 'daily', time: '10:00', zone: 'Asia/Tokyo', days: 'weekdays' },
      target: { kind: 'rolling', workspace: cli.folder, renewAfter: { runs: 5 } },
      model: { model: 'b/c', effort: 'high' },
      check: null,
      timing: { mode: 'on-time' },
      timeoutSeconds: 5400,
    });
    const moved = await cli.json('edit', task.id, '--zone', 'UTC', '--days', 'all');
    expect(moved.rule).toEqual({ kind: 'daily', time: '10:00', zone: 'UTC' });
  });

  const add = ['add', '--name', 'Bad', '--prompt', 'Hello'];
  test.concurrent.for([
    [/unknown command/, 'lsit'],
    [/--when/, ...add, '--notify-only'],
    [/--workspace/, ...add, ...EVERY_DAY],
    [/cannot be used with/, ...add, ...EVERY_DAY, '--notify-only', '--workspace', '.'],
    [/workspace.*missing-folder/, ...add, ...EVERY_DAY, '--workspace', 'missing-folder'],
    [/minute/, ...add, '--when', 'every 10s', '--notify-only'],
    [/--timeout/, ...add, ...EVERY_DAY, '--notify-only', '--timeout', 'long'],
    [/^belfry: --when: /, ...add, '--when', 'daily 25:00', '--notify-only'],
    [/^belfry: --zone: /, 'next', '@daily', '--zone', 'Mars/Olympus'],
    [/--after/, 'next', '@daily', '--after', '2027-02-30T00:00:00Z'],
    [/--for.*at most/, 'pause', '--all', '--for', '9999999999w'],
    [/nobody/, 'runs', 'nobody'],
    [/maxConcurrentRuns/, 'config', 'set', 'maxConcurrentRuns', '0'],
    [/no setting/, 'config', 'get', 'constructor'],
  ])('exits with 2 and names the cause: %s', async ([cause, ...args]) => {
    expect(await cli.run(args)).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });

  test('changes settings, and previews with the saved peak hours', async () => {
    expect(await cli.json('config', 'set', 'maxConcurrentRuns', '７')).toBe(7);
    expect((await cli.run(['config', 'get', 'maxConcurrentRuns'])).stdout).toBe('7\n');
    await cli.json('config', 'set', 'calendar.peak.windows', '[{"from":"09:00","to":"20:00"}]');
    expect(
      await cli.json('next', '2027-03-15T10:00+08:00', '--after=2027-03-01', '--off-peak'),
    ).toEqual(['2027-03-15T12:00:00.000Z']);
  });

  test('aligns Chinese, and keeps control characters from the terminal', async () => {
    const name = 'a\x1b]0;title\x07\x9b2J\u202e\nb';
    await remind('每日摘要');
    const chinese = (await cli.run(['list'])).stdout;
    await remind(name);
    const { stdout } = await cli.run(['list']);
    const rows = stdout.trimEnd().split('\n');
    expect(rows).toHaveLength(4);
    for (const table of [chinese.trimEnd().split('\n'), rows]) {
      expect(new Set(table.map((row) => stringWidth(row.split(/STATUS|Active/)[0]))).size).toBe(1);
    }
    const { stdout: forScripts } = await cli.run(['list', '--json']);
    expect((stdout + forScripts).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(JSON.parse(forScripts)).toContainEqual(expect.objectContaining({ name }));
  });

  test('imports an export, and pages through all tasks and records', async () => {
    const document = await cli.json('export');
    const sample = document.tasks.find(({ name }) => name === '每日摘要');
    const copies = Array.from({ length: 1001 }, (_, index) => ({ ...sample, id: `copy-${index}` }));
    const file = join(cli.folder, 'tasks.json');
    writeFileSync(file, JSON.stringify({ ...document, tasks: copies }));
    expect((await cli.json('import', file, '--resume')).tasks).toHaveLength(1001);
    expect(await served.call('tasks.get', { id: 'copy-7' })).toMatchObject({ status: 'active' });
    await cli.json('edit', 'copy-0', '--name', 'Renamed');
    expect((await cli.json('import', file)).tasks[0]).toMatchObject({
      name: 'Renamed',
      status: 'active',
      alreadyImported: true,
    });
    expect(new Set((await cli.json('list')).map(({ id }) => id)).size).toBe(
      1001 + document.tasks.length,
    );

    const earlier = (await cli.json('runs')).length;
    await Promise.all(copies.slice(0, 260).map(({ id }) => served.call('tasks.run', { id })));
    expect(new Set((await cli.json('runs')).map(({ id }) => id)).size).toBe(earlier + 260);
    expect(await cli.json('runs', '--limit', '255')).toHaveLength(255);
  });

  test('reaches channels, pauses, snoozes, usage and CSV', async () => {
    await cli.run('channels add Team --kind json --url -'.split(' '), {
      input: 'http://127.0.0.1:1/hook\r\n',
    });
    const [channel] = await cli.json('channels');
    expect(await cli.json('duplicate', 'copy-1', '--channel', 'Team')).toMatchObject({
      status: 'paused',
      channels: [channel.id],
    });
    expect((await cli.run(['edit', 'copy-1', '--channel', 'Team'])).stdout).toMatch(
      /Channels +Team/,
    );

    const { pausedUntil } = await cli.json('pause', '--all', '--until', '2090-01-01');
    expect(pausedUntil).toBe('2090-01-01T00:00:00.000Z');
    expect((await cli.json('resume', '--all')).pausedUntil).toBeNull();

    const { id } = await cli.json('run', 'copy-999', '--wait');
    const snoozed = await cli.json('snooze', id, '--for', '1h');
    expect(await cli.json('cancel', snoozed.id)).toMatchObject({
      parentRunId: id,
      state: 'cancelled',
    });
    expect((await cli.json('usage', 'copy-999')).total).toMatchObject({ done: 1, cost: 0 });
    const file = join(cli.folder, 'records.csv');
    expect(
      await cli.json('export', '--csv', file, '--task', 'copy-999', '--state', 'done'),
    ).toEqual({ records: 1 });
    expect(readFileSync(file, 'utf8')).toContain(id);
  });

  test('refuses a second engine in one line', async () => {
    expect(await cli.run(['serve'])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^belfry: .*already running.*\n$/),
    });
  });
});
