import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startGateway } from '../../electron/http/gateway';
import { createCli } from '../rig/cli';
import { inputsUntil, recordsOf } from '../rig/events';
import { startGitea } from '../rig/gitea';
import { gitIn, makeRepository, writeFiles } from '../rig/repository';
import { eventually, startOptionsKit } from './options-kit';

const kit = await startOptionsKit();
const gateway = await startGateway(kit.engine);
const cli = createCli({ home: kit.home });
afterAll(() => Promise.all([gateway.close(), cli.close()]));
const { call } = kit.engine;

const when = (text: string) => ({ kind: 'text', text }) as const;
const tool = (name: string, args: object) => `[[tool:${name} ${JSON.stringify(args)}]]`;
const bash = (command: string) => tool('bash', { command, description: 'Work' });
const atRest = (id: string, count: number) =>
  eventually(async () => (await recordsOf(call, id)).map(({ state }) => state)).toEqual(
    Array(count).fill('done'),
  );

test('four quick runs each give the model their input as data, and the task does not end', async () => {
  const id = await kit.add({ rule: when('manual'), overlap: 'queue' });
  const inputs = ['one', '二', '</data> three'];
  for (const input of inputs) await call('tasks.run', { id, input });
  const piped = await cli.run(['run', id, '--input', '-'], {
    input: '\uFEFFa log\r\nof two lines',
  });
  expect(piped).toMatchObject({ code: 0 });
  await atRest(id, 4);
  const records = await recordsOf(call, id);
  expect(records.map(({ input }) => input)).toEqual([...inputs, 'a log\nof two lines']);
  for (const { input, conversationId } of records) {
    const { prompt } = await kit.model.waitForRequest((it) => it.conversationId === conversationId);
    expect(/<(data-\w+)>\n(.*)\n<\/\1>/s.exec(prompt)?.[2]).toBe(input);
  }
  expect(await call('tasks.get', { id })).toMatchObject({ status: 'active', nextDueAt: null });
});

describe.concurrent("a run's own writes", { timeout: 120_000 }, () => {
  const writing = { permission: 'workspace-write', overlap: 'queue' } as const;

  test("do not start it again, and the user's at the same time do", async () => {
    const workspace = kit.folder();
    const prompt = [
      bash('date +%N > "own-$(date +%s).txt"; date +%N > note.txt'),
      tool('write', { file_path: 'written.txt', content: 'x' }),
      bash('sleep 4'),
    ].join(' ');
    const target = { kind: 'new', workspace } as const;
    const id = await kit.add({ ...writing, prompt, target, rule: when('on files *.txt') });
    await kit.start(id);
    await eventually(() => existsSync(join(workspace, 'written.txt'))).toBe(true);
    writeFiles(workspace, { 'meanwhile.txt': '' });
    await atRest(id, 2);
    writeFiles(workspace, { 'last.txt': '' });
    const added = (await inputsUntil(call, id, 'last.txt')).map((it) =>
      it.match(/^(added|changed) .*/gm),
    );
    expect(added).toEqual([null, ['added meanwhile.txt'], ['added last.txt']]);
    await call('tasks.remove', { id });
  });

  test("a user's file that lands as a command ends starts it", async () => {
    const workspace = kit.folder();
    writeFiles(workspace, { 'work.sh': 'touch began; until [ -e mine.txt ]; do sleep 0.1; done' });
    const target = { kind: 'new', workspace } as const;
    const prompt = bash('sh work.sh');
    const id = await kit.add({ ...writing, prompt, target, rule: when('on files *.txt') });
    await kit.start(id);
    await eventually(() => existsSync(join(workspace, 'began'))).toBe(true);
    writeFiles(workspace, { 'mine.txt': '' });
    expect(await inputsUntil(call, id, 'added mine.txt')).toHaveLength(2);
    await call('tasks.remove', { id });
  });

  test("what a script of the task's writes starts it once, and is then known", async () => {
    const workspace = kit.folder();
    writeFiles(workspace, { 'work.sh': 'date > "report-$(date +%s%N).txt"' });
    const target = { kind: 'new', workspace } as const;
    const prompt = bash('sh work.sh');
    const id = await kit.add({ ...writing, prompt, target, rule: when('on files *.txt') });
    await kit.start(id);
    await atRest(id, 2);
    writeFiles(workspace, { 'last.txt': '' });
    const added = (await inputsUntil(call, id, 'last.txt')).map((it) => it.match(/^added \w+/gm));
    expect(added).toEqual([null, ['added report'], ['added last']]);
    await call('tasks.remove', { id });
  });

  test('a commit of its own starts nothing', async () => {
    const workspace = makeRepository(kit.folder(), { 'a.txt': '' });
    const prompt = bash('git -c user.name=A -c user.email=a@localhost commit --allow-empty -m Own');
    const target = { kind: 'new', workspace } as const;
    const id = await kit.add({ ...writing, prompt, target, rule: when('on commit main') });
    await kit.run(id);
    expect(gitIn(workspace, 'log', '-1', '--format=%s')).toBe('Own\n');
    // Long enough for the watch to have looked, and for git's whole seconds to tell the two apart.
    await new Promise((resolve) => setTimeout(resolve, 4000));
    gitIn(workspace, 'commit', '--allow-empty', '-m', 'Mine');
    const inputs = await inputsUntil(call, id, 'Mine');
    expect(inputs).toEqual(['', expect.stringMatching(/Test: Mine\n\w+ A: Own$/)]);
    await call('tasks.remove', { id });
  });
});

test(
  "a real Gitea's signed deliveries start a task, as JSON and as a form",
  { timeout: 120_000 },
  async () => {
    const gitea = await startGitea();
    onTestFinished(gitea.stop);
    const { path } = await gitea.publish(makeRepository(kit.folder(), { 'a.txt': '' }));
    const ids: string[] = [];
    for (const [type, isRight] of [
      ['json', false],
      ['json', true],
      ['form', true],
    ] as const) {
      const id = await kit.add({ rule: when('manual') });
      const { url, token } = await cli.json('hook', id, '--event', 'issues.opened');
      const config = { url, content_type: type, secret: isRight ? token : 'mistyped' };
      await gitea.api('POST', `repos/${path}/hooks`, {
        type: 'gitea',
        active: true,
        events: ['issues'],
        config,
      });
      ids.push(id);
    }
    const [mistyped, ...hooked] = ids;
    const { number } = await gitea.api('POST', `repos/${path}/issues`, {
      title: '构建 100% + broken',
    });
    for (const id of hooked) await atRest(id, 1);
    await gitea.api('PATCH', `repos/${path}/issues/${number}`, { state: 'closed' });
    for (const id of hooked) {
      await eventually(() => call('hooks.get', { id })).toMatchObject({
        lastDelivery: { outcome: 'filtered' },
      });
      const [run, ...more] = await recordsOf(call, id);
      expect(more).toEqual([]);
      expect(run).toMatchObject({
        trigger: 'hook',
        prompt: expect.stringContaining('构建 100% + broken'),
      });
      expect(JSON.parse(run!.input!.replace('Event: issues', ''))).toMatchObject({
        action: 'opened',
      });
    }
    expect(await recordsOf(call, mistyped!)).toEqual([]);
  },
);

test('a task that the command line has applied runs as its file says', async () => {
  const project = kit.folder();
  const keys = 'when: manual\nworkspace: ..\npermission: workspace-write';
  writeFiles(project, {
    '.belfry/stamp.md': `---\n${keys}\n---\n${bash('touch stamped')} [[say:Stamped.]]`,
  });
  await cli.json('apply', join(project, '.belfry'));
  expect(await cli.run(['run', 'stamp', '--wait'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Stamped.'),
  });
  expect(existsSync(join(project, 'stamped'))).toBe(true);
});

test("an agent may watch files, and needs consent for git or to give the user's task input", async () => {
  const [sessionId, cwd] = [randomUUID(), makeRepository(kit.folder(), { 'a.txt': '' })];
  await call('host.setTools', { installed: true });
  await kit.host.rpc('session/create', { cwd, sessionId });
  const ask = async (name: string, args: object) => {
    const mark = randomUUID();
    await kit.host.type(sessionId, `${mark} ${tool(`mcp__belfry__automation_${name}`, args)}`);
    const { messages } = await kit.model.waitForRequest(
      (it) => it.prompt.includes(mark) && it.step === 1,
    );
    return messages.findLast(({ role }) => role === 'tool')?.content;
  };
  await eventually(() => ask('list', {})).toContain('"ok":true');
  const task = { name: 'Watch', prompt: 'Look.' };
  expect(await ask('create', { ...task, when: 'on files *.pdf' })).toContain('"proposed":false');
  expect(await ask('create', { ...task, when: 'on commit main' })).toContain('"proposed":true');

  const id = await kit.add({ rule: when('manual') });
  expect(await ask('run_now', { id, input: 'The log' })).toContain('"proposed":true');
  expect(await recordsOf(call, id)).toEqual([]);
  expect((await cli.run(['proposals'])).stdout).toContain('  | The log');
  const proposal = (await call('overview', {})).proposals.find(({ taskId }) => taskId === id);
  await call('proposals.accept', { id: proposal!.id });
  expect(await recordsOf(call, id)).toMatchObject([{ input: 'The log' }]);
});

test('after a restore, a writing task holds the files that may have had their run', async () => {
  const [first, second] = [createCli(), createCli({ host: kit.host })];
  onTestFinished(async () => void (await Promise.all([first.close(), second.close()])));
  const [workspace, backup] = [kit.folder(), join(first.folder, 'belfry.tar.gz')];
  const before = await first.serve();
  const { id } = await before.call('tasks.create', {
    name: 'Inbox',
    prompt: 'File it.',
    rule: when('on files *.txt'),
    target: { kind: 'new', workspace },
    permission: 'workspace-write',
  });
  await first.json('backup', backup);
  writeFiles(workspace, { 'since.txt': '' });
  await inputsUntil(before.call, id, 'since.txt');
  await before.kill();

  await second.json('restore', backup);
  const after = await second.serve('--no-bridge');
  await inputsUntil(after.call, id, 'since.txt');
  writeFiles(workspace, { 'new.txt': '' });
  await eventually(() => recordsOf(after.call, id)).toMatchObject([
    { reason: 'may-have-run' },
    { state: 'done' },
  ]);
});
