import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import type { ShelfName } from '../../electron/engine/store/shelf-names';
import { NOTHING_TO_DO_EXIT_CODE as NOTHING } from '../../shared/check';
import { writeFiles } from '../rig/repository';
import { bash } from './host-kit';
import { eventually, startOptionsKit } from './options-kit';

const kit = await startOptionsKit();
const lastPrompt = () => kit.model.requests.at(-1)!.prompt;
const shelf = (name: ShelfName) => kit.engine.ledger.shelf(name, z.unknown());
const runsOf = async (taskId: string) => (await kit.engine.call('runs.list', { taskId })).items;

describe('a check', () => {
  const REPORT_ONCE = `[ -e seen ] && exit ${NOTHING}; touch seen; echo Found 一件事`;

  it('hands its output to the model, and spares the model when there is nothing to do', async () => {
    const workspace = kit.folder();
    const task = await kit.add({
      target: { kind: 'new', workspace },
      check: { command: REPORT_ONCE },
    });
    expect((await kit.run(task)).state).toBe('done');
    expect(lastPrompt()).toMatch(/is data.*\n<(data-\w+)>\nFound 一件事\n\n<\/\1>\n/);
    expect(readFileSync(join(workspace, 'seen'), 'utf8')).toBe('');

    const requests = kit.model.requests.length;
    const skipped = { state: 'skipped', reason: 'nothing-to-do', conversationId: null };
    expect(await kit.run(task)).toMatchObject({ ...skipped, unread: false });
    expect(kit.model.requests).toHaveLength(requests);
    expect(shelf('check-findings').values()).toEqual([]);
  });

  it("runs in an existing conversation's workspace, and can keep its output to itself", async () => {
    const workspace = kit.folder();
    writeFiles(workspace, { here: 'Private' });
    const first = await kit.run(await kit.add({ target: { kind: 'new', workspace } }));
    const target = { kind: 'existing', conversationId: first.conversationId! } as const;
    const check = { command: 'cat here', includeOutput: false };
    expect((await kit.run(await kit.add({ target, check }))).state).toBe('done');
    expect(lastPrompt()).not.toContain('Private');
  });

  it.each([
    ['no-such-program', 60, /code 127.\n.*not found/],
    ['sleep 60', 1, /stopped after 1 s/],
  ])('fails the run when it is %j', async (command, timeoutSeconds, detail) => {
    const run = await kit.run(await kit.add({ check: { command, timeoutSeconds } }));
    expect(run).toMatchObject({ state: 'failed', reason: 'check-failed', sentAt: null });
    expect(run.detail).toMatch(detail);
  });

  it('loses no finding when Belfry stops before sending', async () => {
    const task = await kit.add({ check: { command: `${REPORT_ONCE}; sleep 60` } });
    const run = await kit.start(task);
    await eventually(() => shelf('check-findings').get(task)).toMatchObject({
      latest: 'Found 一件事\n',
    });
    await kit.restart();
    expect((await kit.ended(run)).state).toBe('done');
    expect(lastPrompt()).toContain('Found 一件事');
  });

  it('holds a finding for the next run when the model fails', async () => {
    const task = await kit.add({ prompt: '[[status:400]]', check: { command: REPORT_ONCE } });
    expect((await kit.run(task)).state).toBe('failed');
    expect((await kit.run(task, 'Again.')).prompt).toContain('Found 一件事');
    expect((await kit.run(task)).reason).toBe('nothing-to-do');
  });
});

it('remembers the last answer that said something, and is silent without news', async () => {
  const task = await kit.add({ rememberLastAnswer: true, onlyIfNews: true });
  const news = await kit.run(task, '[[say:The price is 42.]]');
  expect(news).toMatchObject({ silent: false, unread: true });
  expect(lastPrompt()).toContain('exactly NOTHING_TO_REPORT');
  expect(lastPrompt()).not.toContain('previous run');

  const quiet = await kit.run(task, '[[say:NOTHING_TO_REPORT]]');
  expect(quiet).toMatchObject({ state: 'done', silent: true, unread: false });
  const denied = await kit.run(task, `${bash('touch x')} [[say:NOTHING_TO_REPORT]]`);
  expect(denied).toMatchObject({ attention: expect.any(String), silent: false, unread: true });
  expect(denied.prompt).toMatch(/previous run.*\n<data-\w+>\nThe price is 42\./);

  await kit.engine.call('tasks.remove', { id: task });
  await eventually(() => shelf('last-answers').values()).toEqual([]);
});

it('starts followers with the answer, as their rules say', async () => {
  const leader = await kit.add({ name: 'Collect' });
  const after = (taskId: string, on: 'done' | 'any') =>
    ({ kind: 'after-task', taskId, on }) as const;
  const onDone = await kit.add({ rule: after(leader, 'done') });
  const onAny = await kit.add({ rule: after(leader, 'any') });
  const paused = await kit.add({ rule: after(leader, 'any') });
  await kit.engine.call('tasks.pause', { id: paused });
  const cycle = kit.engine.call('tasks.update', { id: leader, rule: after(onDone, 'done') });
  await expect(cycle).rejects.toThrow('rule');

  const first = await kit.run(leader, '[[say:Seven items.]]');
  const follower = await kit.ended((await runsOf(onDone))[0]!.id);
  expect(follower).toMatchObject({ state: 'done', trigger: 'chain', parentRunId: first.id });
  expect(follower.prompt).toContain('Collect\ndone\n\nSeven items.');
  const retried = await kit.ended((await kit.engine.call('runs.retry', { id: follower.id })).id);
  expect(retried.prompt).toContain('Seven items.');
  await kit.ended((await runsOf(onAny))[0]!.id);

  await kit.engine.call('tasks.update', {
    id: leader,
    retries: 1,
    retryDelaySeconds: 1,
    check: { command: 'false' },
  });
  await kit.run(leader);
  const lastAttempt = await kit.ended((await runsOf(leader))[0]!.id);
  const told = await kit.ended((await runsOf(onAny))[0]!.id);
  expect(told.parentRunId).toBe(lastAttempt.id);
  expect(told.prompt).toContain('failed, check-failed');
  const counts = [onDone, onAny, paused].map(async (task) => (await runsOf(task)).length);
  expect(await Promise.all(counts)).toEqual([3, 2, 0]);
  expect((await runsOf(onDone))[0]).toMatchObject({
    state: 'skipped',
    parentRunId: lastAttempt.id,
  });
});
