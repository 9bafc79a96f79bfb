// With no DSH the caller is unknown, so every change is proposed, and the test accepts it.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startLocalEngine } from '../../e2e/rig/local-engine';
import { answerMcp } from './server';

let local;
beforeAll(async () => void (local = await startLocalEngine()));
afterAll(() => local.stop());

const asAgent = (name, input) => local.engine.execute(name, input, 'agent');
const toolCall = { name: 'a tool', arguments: {}, isUsers: true };

async function rpc(method, params) {
  const headers = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  const request = new Request('http://127.0.0.1/mcp', { method: 'POST', headers });
  const response = await answerMcp({ execute: asAgent, isUsers: true }, request, {
    jsonrpc: '2.0',
    id: 1,
    method,
    params,
  });
  return (await response.json()).result;
}

async function update(id, args) {
  const params = { name: 'automation_update', arguments: { id, ...args } };
  const result = JSON.parse((await rpc('tools/call', params)).content[0].text);
  if (!result.ok) throw new Error(result.message);
  const [proposal] = (await local.call('overview', {})).proposals;
  await local.call('proposals.accept', { id: proposal.id });
  return local.call('tasks.get', { id });
}

const add = (more) =>
  local.add('Look', { target: { kind: 'new', workspace: local.home }, ...more });

test('off_peak: false ends off-peak, and leaves finish-by alone', async () => {
  const timing = { mode: 'finish-by', time: '08:00' };
  const { id } = await add({ timing });
  expect((await update(id, { off_peak: false })).timing).toEqual(timing);
  expect((await update(id, { off_peak: true })).timing).toEqual({ mode: 'off-peak' });
  expect((await update(id, { off_peak: false })).timing).toEqual({ mode: 'on-time' });
});

test('an argument changes its own part of an option', async () => {
  const { id } = await add({ check: { command: 'a', timeoutSeconds: 5 }, retries: 2 });
  expect(await update(id, { check_command: 'b', only_if_news: true })).toMatchObject({
    check: { command: 'b', timeoutSeconds: 5 },
    onlyIfNews: true,
    retries: 2,
  });
  expect((await update(id, { check_command: '' })).check).toBeNull();
});

test('end, count and active_hours bound a rule, stay through other changes, and can be cleared', async () => {
  const { id } = await add({});
  const bounds = { end: '2999-01-01T00:00:00Z', count: 3, active_hours: '09:00 – 18:00' };
  await update(id, { when: 'hourly', ...bounds });
  expect((await update(id, { when: 'hourly :30' })).rule).toMatchObject({
    end: '2999-01-01T00:00:00.000Z',
    count: 3,
    activeHours: { from: '09:00', to: '18:00' },
  });
  await expect(update(id, { active_hours: 'mornings' })).rejects.toThrow(/like 09:00-18:00/);
  await expect(update(id, { count: -1 })).rejects.toThrow(/count/);
  await expect(update(id, { when: 'in 5m', count: 2 })).rejects.toThrow(/Only a repeating/);
  const { rule } = await update(id, { end: '', count: 0, active_hours: '' });
  expect([rule.end, rule.count, rule.activeHours]).toEqual([undefined, undefined, undefined]);
});

test('the tools keep the argument names that prompts rely on', async () => {
  const { tools } = await rpc('tools/list', {});
  const { properties, required } = tools[0].inputSchema;
  const names = `off_peak permission worktree provider model reasoning_effort remember_last_answer
    only_if_news channels check_command max_concurrent_runs timeout_minutes`.split(/\s+/);
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(names));
  expect(required).toEqual(['name', 'prompt']);
});

test('an agent sets only the options that the table allows it', async () => {
  const { id } = await local.add('Look');
  const wishing = (options) =>
    asAgent('agent.update', { toolCall, id, wish: { rule: {}, options } });
  await expect(update(id, { retries: 3 })).rejects.toThrow(/no such field: retries/);
  for (const options of [{ retries: 3 }, { preset: 'code' }, { tokensPerDay: 1e9 }])
    expect(await wishing(options)).toMatchObject({ ok: false, problem: { code: 'invalid' } });
  expect(await wishing({ timeoutSeconds: 60 })).toMatchObject({ value: { proposed: true } });
});

test("agents and users cannot reach each other's commands", async () => {
  const unknown = { ok: false, problem: { code: 'not-found' } };
  expect(await asAgent('tasks.list', {})).toMatchObject(unknown);
  expect(await local.engine.execute('agent.list', { toolCall })).toMatchObject(unknown);
  expect((await asAgent('agent.list', { toolCall })).ok).toBe(true);
  expect((await local.engine.execute('tasks.list', {})).ok).toBe(true);
});
