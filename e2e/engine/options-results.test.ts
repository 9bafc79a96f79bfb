// What goes into a run from its check, and what comes out of it to channels and memory.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import * as z from 'zod';
import { NOTHING_TO_DO_EXIT_CODE as NOTHING } from '../../shared/check';
import type { Run } from '../../shared/run';
import { startWebhook } from '../rig/webhook';
import { bash } from './host-kit';
import { eventually, startOptionsKit } from './options-kit';

const fileIn = (prompt: string | null) => /is in the file (.+\.txt)\./.exec(prompt ?? '')![1]!;

const kit = await startOptionsKit({
  answer({ prompt, step, messages }) {
    if (prompt.includes('Narrate.') && step === 0)
      return {
        text: 'Let me look.',
        tool: { name: 'bash', args: { command: 'touch x', description: 'Write' } },
      };
    if (!prompt.includes('Read the end.')) return undefined;
    const args = { file_path: fileIn(prompt), offset: 99_999 };
    if (step === 0) return { tool: { name: 'read', args } };
    return JSON.stringify(messages.slice(-3)).includes('the last finding')
      ? 'Read it.'
      : 'Not there.';
  },
});
const webhook = await startWebhook();
afterAll(() => webhook.close());

describe("a check's long output", () => {
  const ONCE = `[ -e seen ] && exit ${NOTHING}; touch seen; seq 100000; echo the last finding`;
  const WHOLE = `${Array.from({ length: 100_000 }, (_, index) => index + 1).join('\n')}\nthe last finding\n`;
  const files = () => readdirSync(join(kit.home, 'check-output'));

  it('is all in a private file, which a read-only agent reads and which then goes', async () => {
    const held = kit.model.hold('Read the end.');
    const id = await kit.start(
      await kit.add({ prompt: 'Read the end.', check: { command: ONCE } }),
    );
    const { prompt } = await kit.model.waitForRequest('Read the end.');
    const file = fileIn(prompt);
    expect(prompt.length).toBeLessThan(17_500);
    expect(readFileSync(file, 'utf8') === WHOLE).toBe(true);
    expect([file, dirname(file)].map((it) => statSync(it).mode & 0o777)).toEqual([0o600, 0o700]);
    held.release();
    expect(await kit.ended(id)).toMatchObject({ attention: null, answer: 'Read it.' });
    expect(files()).toEqual([]);
  });

  it('outlasts a quit in mid-check and a failed run, but not its task', async () => {
    const check = { command: `${ONCE}; sleep 60` };
    const task = await kit.add({ prompt: '[[say:TASK_FAILED: busy]]', check });
    const shelf = kit.engine.ledger.shelf('check-findings', z.object({ latest: z.string() }));
    const id = await kit.start(task);
    await eventually(() => shelf.get(task)?.latest.length).toBe(WHOLE.length);
    await kit.restart();
    const first = await kit.ended(id);
    await kit.restart();
    expect([first.state, existsSync(fileIn(first.prompt))]).toEqual(['failed', true]);

    const second = await kit.run(task);
    expect(readFileSync(fileIn(second.prompt), 'utf8') === WHOLE).toBe(true);
    expect(files()).toHaveLength(1);
    await kit.engine.call('tasks.remove', { id: task });
    await eventually(files).toEqual([]);
  });

  it('fails the run if it is too much to hand over, unless it is not handed over', async () => {
    const command = 'yes | head -c 11000000';
    expect(await kit.run(await kit.add({ check: { command } }))).toMatchObject({
      reason: 'check-failed',
      detail: expect.stringContaining('more than 10000000 characters'),
    });
    const quiet = await kit.add({ check: { command, includeOutput: false } });
    expect((await kit.run(quiet)).state).toBe('done');
  });
});

describe('a channel and the memory', () => {
  async function monitor(name: string) {
    const { id } = await kit.engine.call('channels.save', {
      name,
      kind: 'json',
      url: webhook.origin,
    });
    const task = await kit.add({ channels: [id], onlyIfNews: true, rememberLastAnswer: true });
    await kit.run(task, '[[say:The price is 42.]]');
    return task;
  }
  async function sent({ id }: Run) {
    const find = () => webhook.received.find(({ body }) => JSON.parse(body).id === id);
    await eventually(find).toBeDefined();
    return JSON.parse(find()!.body);
  }
  const remembered = async (task: string) =>
    /previous run.*\n<(data-\w+)>\n([^]*)\n<\/\1>/.exec(
      (await kit.run(task, '[[say:NOTHING_TO_REPORT]]')).prompt!,
    )?.[2];

  it('get real news, and never the no-news token', async () => {
    const task = await monitor('News');
    const quiet = await kit.run(
      task,
      '[[say:Nothing changed.\n\n```text\nNOTHING\\_TO\\_REPORT\n```]]',
    );
    expect(quiet).toMatchObject({ silent: true, sends: [] });

    const flagged = await sent(await kit.run(task, `${bash('touch x')} [[say:NOTHING_TO_REPORT]]`));
    expect(flagged.run).toMatchObject({ attention: 'tools-denied', answer: null });
    expect(flagged.text).not.toMatch(/nothing.to.report/i);
    expect(await remembered(task)).toBe('The price is 42.');

    const news = await sent(await kit.run(task, '[[say:The price is 43.\nNOTHING_TO_REPORT]]'));
    expect(news).toMatchObject({ text: 'The price is 43.', run: { answer: 'The price is 43.' } });
    expect(await remembered(task)).toBe('The price is 43.');
  });

  it('get a failure as a failure, without its token', async () => {
    const task = await monitor('Failure');
    const message = await sent(await kit.run(task, '[[say:I tried.\nTASK_FAILED: no access]]'));
    expect(message.text).toMatch(/could not do it[^]*\n\nno access\n\nI tried\.$/);
    expect(JSON.stringify(message)).not.toContain('TASK_FAILED');
    expect(await remembered(task)).toBe('The price is 42.');
  });

  it('get nothing of a turn in which the agent answered the user, whatever else befell it', async () => {
    const task = await monitor('Steered');
    await kit.engine.call('tasks.update', { id: task, prompt: 'Narrate.' });
    const held = kit.model.hold('Narrate.');
    const id = await kit.start(task);
    const { conversationId } = await kit.model.waitForRequest('Narrate.');
    await kit.host.type(conversationId!, '[[say:Private.]]', 'steer');
    held.release();
    const run = await kit.ended(id);
    expect(run).toMatchObject({ attention: 'answered-the-user', tools: { denied: 1 } });
    expect(JSON.stringify(await sent(run))).not.toMatch(/Let me look|Private/);
    expect(await remembered(task)).toBe('The price is 42.');
  });
});
