// Replies, on a real DSH.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash } from './host-kit';
import { startOptionsKit } from './options-kit';

const kit = await startOptionsKit();
await kit.useBridge();
const reply = (id: string, text: string) => kit.engine.call('runs.reply', { id, text });
const timesSent = (words: string) =>
  kit.model.requests.filter(({ prompt, step }) => step === 0 && prompt.includes(words)).length;

test('a reply is one run in the same conversation, through a double click and a restart', async () => {
  const first = await kit.run(await kit.add({ prompt: '[[say:Two bugs.]]' }));
  const words = 'Which ones? [[say:These.]]';
  const held = kit.model.hold(words);
  const [one, two] = await Promise.all([reply(first.id, `${words}\r\n`), reply(first.id, words)]);
  expect(two.id).toBe(one.id);
  const { messages } = await kit.model.waitForRequest(words);
  expect(JSON.stringify(messages)).toContain('Two bugs.');
  await expect(reply(one.id, 'Hurry.')).rejects.toThrow();
  await kit.restart();
  held.release();

  expect(await kit.ended(one.id)).toMatchObject({
    trigger: 'reply',
    state: 'done',
    parentRunId: first.id,
    conversationId: first.conversationId,
    input: words,
    answer: 'These.',
  });
  expect(timesSent(words)).toBe(1);
  expect((await kit.get(first.id)).answer).toBe('Two bugs.');
});

test("a reply is held to the task's verification and limits, and is retried only by hand", async () => {
  const workspace = kit.folder();
  const id = await kit.add({
    prompt: bash('touch ok'),
    target: { kind: 'new', workspace },
    permission: 'workspace-write',
    verify: { command: 'ls ok', fixes: 0 },
    tokensPerRun: 1000,
    retries: 2,
  });
  const first = await kit.run(id);
  expect(first.verification).toEqual({ command: 'ls ok', passed: true, fixes: 0, output: 'ok' });

  const broken = await kit.ended((await reply(first.id, bash('rm -f ok'))).id);
  expect(broken).toMatchObject({ reason: 'verify-failed', verification: { passed: false } });
  const retried = await kit.ended((await kit.engine.call('runs.retry', { id: broken.id })).id);
  expect(retried).toMatchObject({
    trigger: 'reply',
    input: broken.input,
    conversationId: first.conversationId,
  });
  expect(existsSync(join(workspace, 'ok'))).toBe(false);

  const endless = await kit.ended((await reply(first.id, '[[loop]]')).id);
  expect(endless.reason).toBe('run-token-limit');
  await kit.ended((await reply(first.id, '[[status:400]]')).id);
  expect(kit.engine.openRuns.ofTask(id)).toEqual([]);
});

test('a reply is an aside: always told, not remembered, and starting no other task', async () => {
  const id = await kit.add({
    prompt: '[[say:Up to abc123.]]',
    rememberLastAnswer: true,
    onlyIfNews: true,
  });
  const first = await kit.run(id);
  const follower = await kit.add({ rule: { kind: 'after-task', taskId: id, on: 'done' } });
  await kit.ended((await reply(first.id, '[[say:An aside.]]')).id);
  const quiet = await kit.ended((await reply(first.id, '[[say:NOTHING_TO_REPORT]]')).id);
  expect(quiet).toMatchObject({ silent: false, unread: true });
  const followed = async () => (await kit.engine.call('runs.list', { taskId: follower })).items;
  expect(await followed()).toEqual([]);

  const next = await kit.run(id, 'Again.');
  expect(next.prompt).toContain('Up to abc123.');
  expect(next.prompt).not.toContain('An aside.');
  expect(await followed()).toHaveLength(1);
});

test('a reply with no words, or to no agent, is refused', async () => {
  const reminder = await kit.run(await kit.add({ target: { kind: 'notification' } }));
  await expect(reply(reminder.id, 'Why?')).rejects.toThrow('no agent to reply to');
  await expect(reply(reminder.id, ' \n')).rejects.toMatchObject({ problem: { field: 'text' } });
});
