// Belfry's tools, called by the scripted model from a real DSH, against the built `belfry serve`.
import { randomUUID } from 'node:crypto';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connectHost } from '../../electron/engine/dsh/connect';
import type { Host } from '../../electron/engine/dsh/host';
import { createCli, type Cli, type Served } from '../rig/cli';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { ESCALATE, bash, newConversation, runPrompt, tool } from './host-kit';

const SLOWLY = { timeout: 45_000, interval: 100 };
const DIGEST = { name: 'Digest', prompt: 'Summarise', when: 'every 1000h' };

let model: ScriptedModel;
let dsh: RealHost;
let host: Host;
let cli: Cli;
let belfry: Served;
let conversation: string;
/** A client that is no DSH conversation, and so cannot be identified. */
let outsider: Client;

const directive = (name: string, args: object) => tool(`mcp__belfry__automation_${name}`, args);

/** What the model was given by the tool that a prompt with this mark had it call. */
async function resultOf(mark: string, also: (prompt: string) => boolean = () => true) {
  const { messages } = await model.waitForRequest(
    ({ prompt, step }) => prompt.includes(mark) && step === 1 && also(prompt),
  );
  const { content } = messages.findLast(({ role }) => role === 'tool')!;
  return JSON.parse(/\{.*\}/s.exec(content!)![0]);
}

async function agent(name: string, args: object, id = conversation) {
  const mark = randomUUID();
  await runPrompt(host, id, `${mark} ${directive(name, args)}`);
  return resultOf(mark);
}

async function unknownCaller(name: string, args = {}) {
  const { content } = await outsider.callTool({ name: `automation_${name}`, arguments: args });
  return JSON.parse(content[0].text);
}

const usersTask = (more = {}) =>
  belfry.call('tasks.create', {
    name: 'Mine',
    prompt: 'Private words',
    rule: { kind: 'text', text: 'every 1000h' },
    target: { kind: 'new', workspace: dsh.workspace },
    ...more,
  });
const get = (id: string) => belfry.call('tasks.get', { id });
const proposalsOf = async (id: string) =>
  (await belfry.call('overview')).proposals.filter(({ taskId }) => taskId === id);
const noticesOf = async (id: string) =>
  (await belfry.call('overview')).notices.filter(({ taskId }) => taskId === id);
const runsOf = async (taskId: string) => (await belfry.call('runs.list', { taskId })).items;

beforeAll(async () => {
  model = await startScriptedModel();
  dsh = await startRealHost({ model });
  cli = createCli({ host: dsh, env: { HOME: dsh.makeFolder() } });
  belfry = await cli.serve();
  await cli.json('tools', 'install');
  host = await connectHost(dsh.address);
  conversation = await newConversation(host, dsh.workspace);
  await vi.waitFor(async () => {
    await runPrompt(host, conversation, 'Hello');
    expect(model.requests.at(-1)!.tools).toContain('mcp__belfry__automation_create');
  }, SLOWLY);

  outsider = new Client({ name: 'outsider', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${belfry.token}` } };
  await outsider.connect(
    new StreamableHTTPClientTransport(new URL(`${belfry.url}/mcp`), { requestInit }),
  );
});

afterAll(async () => {
  await outsider?.close();
  host?.close();
  await cli.close();
  await dsh.stop();
  await model.stop();
});

test('a read-only task in this workspace starts at once, runs, and can be read back', async () => {
  const result = await agent('create', {
    name: 'Soon',
    prompt: '[[say:All clear]]',
    when: 'in 1s',
  });
  expect(result).toMatchObject({
    ok: true,
    proposed: false,
    automation: { name: 'Soon', rule: expect.stringMatching(/once/i) },
  });
  const { id } = result.automation;
  expect(await noticesOf(id)).toMatchObject([{ kind: 'agent-task' }]);
  await expect.poll(() => runsOf(id), SLOWLY).toMatchObject([{ state: 'done', unread: true }]);

  const { runs } = await agent('runs', {});
  expect(runs).toMatchObject([{ automationId: id, answer: 'All clear' }]);
  await agent('mark_read', { run_ids: [runs[0].id] });
  expect(await runsOf(id)).toMatchObject([{ unread: false }]);
});

test('the same task is stored identically through the command line, HTTP and the tool', async () => {
  const [name, prompt, zone] = ['Weekly', 'Report', 'Asia/Shanghai'];
  const when = 'weekly mon,wed 09:00';
  const made = await agent('create', {
    name,
    prompt,
    kind: 'weekly',
    weekdays: ['WE', 'MO'],
    time: '09:00',
    time_zone: zone,
  });
  const tasks = [
    await cli.json(
      'add',
      '--name',
      name,
      '--prompt',
      prompt,
      '--when',
      when,
      '--zone',
      zone,
      '--workspace',
      dsh.workspace,
    ),
    await usersTask({ name, prompt, rule: { kind: 'text', text: when, zone } }),
    await get(made.automation.id),
  ];
  const [typed, posted, asked] = tasks.map(
    ({ id, origin, createdAt, updatedAt, activeSince, ...stored }) => stored,
  );
  expect(posted).toEqual(typed);
  expect(asked).toEqual(typed);
  expect(made.automation.nextRunAt).toBe(typed.nextDueAt);
  expect(tasks[2].origin).toEqual({ kind: 'agent', conversationId: conversation });
});

test("takes the other plugins' arguments", async () => {
  const ruleFor = async (args: object) => {
    const { automation, message } = await unknownCaller('create', {
      name: 'A',
      prompt: 'B',
      ...args,
    });
    return automation ? (await get(automation.id)).rule : message;
  };
  expect(await ruleFor({ cron: '15 8 * * mon-fri', cwd: dsh.workspace })).toMatchObject({
    expression: '15 8 * * MON-FRI',
  });
  expect(await ruleFor({ kind: 'once', at: '2090-01-01T09:00:00+08:00' })).toMatchObject({
    at: '2090-01-01T01:00:00.000Z',
  });
  expect(
    await ruleFor({ kind: 'interval', every_minutes: 5, max_concurrent_runs: 1 }),
  ).toMatchObject({ seconds: 300 });
  expect(await ruleFor({ kind: 'hourly', minute: 5, at: null })).toMatchObject({ minute: 5 });
  expect(await ruleFor({ kind: 'monthly', day: 3, time: '08:30' })).toMatchObject({ on: 3 });
  expect(await ruleFor({ kind: 'custom', every_days: 3, time: '08:30' })).toMatchObject({
    every: 3,
  });
  expect(await ruleFor({ kind: 'daily' })).toMatch(/^time:/);
  expect(await ruleFor({ kind: 'daily', time: '09:00', weekdays: ['MO'] })).toMatch(/^weekdays:/);
  expect(await ruleFor({ cron: '@daily', permission: 'full-access' })).toMatch(/^permission:/);
});

test('whatever is more than reading here is only proposed', async () => {
  await belfry.call('channels.save', { name: 'Team', kind: 'json', url: `${model.url}/unused` });
  for (const more of [
    { permission: 'workspace-write' },
    { check_command: 'true' },
    { channels: ['Team'] },
    { cwd: dsh.makeFolder() },
  ]) {
    const { proposed, automation } = await agent('create', { ...DIGEST, ...more });
    expect([proposed, automation.status, automation.nextRunAt]).toEqual([true, 'proposed', null]);
    expect(await noticesOf(automation.id)).toMatchObject([{ kind: 'proposal' }]);
    expect((await unknownCaller('run_now', { id: automation.id })).ok).toBe(false);

    await belfry.call('proposals.reject', { id: (await proposalsOf(automation.id))[0].id });
    await expect(get(automation.id)).rejects.toMatchObject({ problem: { code: 'not-found' } });
    expect(await noticesOf(automation.id)).toEqual([]);
  }
});

test('"in this conversation" starts at once only where the conversation cannot write', async () => {
  const here = { ...DIGEST, target: 'this_conversation' };
  const { automation } = await agent('create', here);
  expect(await get(automation.id)).toMatchObject({
    status: 'active',
    target: { conversationId: conversation },
  });
  const writing = await newConversation(host, dsh.workspace);
  await host.setPermission(writing, 'workspace-write');
  expect((await agent('create', here, writing)).proposed).toBe(true);
});

test('an agent manages its own task, but cannot raise it', async () => {
  const { id } = (await agent('create', DIGEST)).automation;
  const changed = await agent('update', { id, name: 'Renamed', status: 'paused' });
  expect(changed).toMatchObject({
    proposed: false,
    automation: { name: 'Renamed', status: 'paused' },
  });
  expect(
    (await agent('update', { id, permission: 'workspace-write', status: 'active' })).proposed,
  ).toBe(true);
  expect(await get(id)).toMatchObject({ permission: 'read-only', status: 'paused' });
  await agent('delete', { id });
  await expect(get(id)).rejects.toThrow();
  expect(await proposalsOf(id)).toEqual([]);
});

test("its own task is out of its hands once one of the user's follows it", async () => {
  const { id } = (await agent('create', DIGEST)).automation;
  await usersTask({ rule: { kind: 'after-task', taskId: id }, permission: 'workspace-write' });
  expect(await agent('run_now', { id })).toMatchObject({ proposed: true, run: null });
});

test("the user's task is changed, run and deleted only with consent", async () => {
  const { id, revision } = await usersTask();
  await agent('update', { id, prompt: 'New words', status: 'paused' });
  await agent('run_now', { id });
  await agent('delete', { id });
  expect(await get(id)).toMatchObject({ revision, recent: [] });
  expect((await cli.run(['proposals'])).stdout).toContain('| New words');

  const ids = Object.fromEntries((await proposalsOf(id)).map((each) => [each.action, each.id]));
  await cli.json('proposals', 'accept', ids.update);
  await belfry.call('proposals.accept', { id: ids.pause });
  await belfry.call('proposals.accept', { id: ids.run });
  expect(await get(id)).toMatchObject({ prompt: 'New words', status: 'paused', recent: [{}] });

  await belfry.call('tasks.update', { id, name: 'Precious' });
  await expect(belfry.call('proposals.accept', { id: ids.remove })).rejects.toThrow(/has changed/);
});

test('an unknown caller only proposes, and a time that passes meanwhile is still kept', async () => {
  const args = { name: 'Tea', prompt: 'Ready', when: 'in 1s', target: 'notification' };
  const { id } = (await unknownCaller('create', args)).automation;
  const due = Date.parse((await get(id)).rule.at);
  await expect.poll(() => Date.now(), SLOWLY).toBeGreaterThan(due + 100);
  expect(await runsOf(id)).toEqual([]);
  await belfry.call('proposals.accept', { id: (await proposalsOf(id))[0].id });
  await expect.poll(() => runsOf(id), SLOWLY).toMatchObject([{ state: 'done' }]);
  expect(await proposalsOf(id)).toEqual([]);
});

test('an agent takes tools away at once, and gives more only with consent', async () => {
  const { id } = (await agent('create', { ...DIGEST, name: 'Tooled', deny_tools: ['web'] }))
    .automation;
  expect(await get(id)).toMatchObject({ status: 'active', denyTools: ['web'] });
  expect(await agent('update', { id, deny_tools: [] })).toMatchObject({ proposed: true });
  expect(await agent('update', { id, allow_tools: ['goals'] })).toMatchObject({ proposed: true });
  expect(await get(id)).toMatchObject({ allowTools: [], denyTools: ['web'] });
  expect((await cli.run(['proposals'])).stdout).toContain('goals');
  await cli.json('proposals', 'accept', (await proposalsOf(id))[0].id);
  expect(await get(id)).toMatchObject({ allowTools: ['goals'], denyTools: ['web'] });
});

test("the command line lists the host's tools, and its flags choose a run's", async () => {
  expect((await cli.run(['catalog', '--tools'])).stdout).toMatch(/mcp__belfry__automation_list/);
  const task = ['--name', 'Lean', '--when', 'manual', '--workspace', dsh.workspace];
  const flags = ['--tools', 'lean', '--allow-tool', 'web, goals', '--deny-tool', 'shell'];
  const { id } = await cli.json('add', ...task, '--prompt', 'Leanly.', ...flags);
  await cli.json('run', id);
  const { tools } = await model.waitForRequest(
    (request) => request.prompt.includes('Leanly.') && request.tools.length > 0,
  );
  expect(tools).toEqual(expect.arrayContaining(['read', 'web_search', 'create_goal']));
  expect(tools.filter((name) => /bash|subagent|mcp/.test(name))).toEqual([]);

  await cli.json('edit', id, '--no-allow-tool', '--deny-tool', 'glob', '--deny-tool', 'grep');
  expect(await get(id)).toMatchObject({ allowTools: [], denyTools: ['glob', 'grep'] });
  const { stderr } = await cli.run(['edit', id, '--deny-tool', 'shel']);
  expect(stderr).toContain('There is no tool "shel"');
});

test('a scheduled run and a subagent can change nothing', async () => {
  const wish = directive('create', { ...DIGEST, name: 'Offspring' });
  const { id } = await usersTask({ prompt: `by-schedule ${wish}`, allowTools: ['mcp:belfry'] });
  const { stderr } = await cli.run(['run', id, '--wait']);
  expect(stderr).toMatch(/Waiting|Delivering|Running/);
  expect(await resultOf('by-schedule')).toMatchObject({
    ok: false,
    message: expect.stringMatching(/scheduled run/),
  });

  const parent = await newConversation(host, dsh.workspace);
  await runPrompt(
    host,
    parent,
    tool('subagent', { description: 'Try', prompt: `by-subagent ${wish}` }),
  );
  expect(
    await resultOf('by-subagent', (prompt) => !prompt.includes('tool:subagent')),
  ).toMatchObject({
    ok: false,
    message: expect.stringMatching(/subagent/),
  });
  expect((await belfry.call('tasks.list')).items.map(({ name }) => name)).not.toContain(
    'Offspring',
  );
});

test("an agent reads neither another workspace's words nor any check command", async () => {
  const checked = await usersTask({ check: { command: 'echo hunter2' } });
  const own = await agent('view', { id: checked.id });
  expect(own.automation).toMatchObject({ prompt: 'Private words', hasCheck: true });
  expect(JSON.stringify(own)).not.toContain('hunter2');

  const away = await usersTask({
    prompt: '[[say:Private words]]',
    target: { kind: 'new', workspace: dsh.makeFolder() },
  });
  const run = await cli.json('run', away.id, '--wait');
  expect(run.answer).toBe('Private words');
  const seen = [
    await agent('view', { id: away.id }),
    await agent('runs', { run_id: run.id }),
    await unknownCaller('view', { id: checked.id }),
    await unknownCaller('list'),
    await unknownCaller('runs'),
  ];
  expect(seen.map(({ ok }) => ok)).toEqual([true, false, true, true, false]);
  expect(JSON.stringify(seen)).not.toMatch(/Private words|hunter2/);
});

test('the command line answers an approval, and says when a run did not succeed', async () => {
  const { id } = await usersTask({ prompt: `${bash('touch note', ESCALATE)} [[status:400]]` });
  const waiting = cli.run(['run', id, '--wait', '--json']);
  await expect.poll(() => runsOf(id), SLOWLY).toMatchObject([{ state: 'needs-you' }]);
  await cli.json('answer', (await runsOf(id))[0].id, '--deny');
  const { code, stdout, stderr } = await waiting;
  expect([code, JSON.parse(stdout).reason]).toEqual([1, 'model-error']);
  expect(stderr).toMatch(/belfry: Failed/);
});

test('proposals are bounded', async () => {
  let result;
  for (let asked = 0; asked <= 50; asked++)
    result = await unknownCaller('create', { ...DIGEST, target: 'notification' });
  expect(result.message).toMatch(/50 proposals/);
  expect((await belfry.call('overview')).proposals).toHaveLength(50);
});

test('the tools work again after Belfry restarts', async () => {
  await belfry.kill();
  const { url } = belfry;
  belfry = await cli.serve();
  expect(belfry.url).toBe(url);
  expect((await agent('list', {})).automations).toContainEqual(
    expect.objectContaining({ name: 'Weekly' }),
  );
});

test('an agent sets up a bounded watch, which ends itself and which it starts again', async () => {
  const prompt = '[[say:Out.\nIT_HAS_HAPPENED]]';
  const asker = await newConversation(host, dsh.workspace);
  const watch = { ...DIGEST, name: 'Watch', prompt, until_done: true, count: 9 };
  const { id, rule } = (await agent('create', watch, asker)).automation;
  expect(rule).toContain('9 times in all');
  await agent('run_now', { id }, asker);
  await expect.poll(async () => (await get(id)).status, SLOWLY).toBe('ended');
  expect(await agent('update', { id, status: 'active' }, asker)).toMatchObject({
    proposed: false,
    automation: { status: 'active' },
  });
});
