import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import type { Run } from '../../shared/run';
import { newConversation } from './host-kit';
import { eventually, startOptionsKit } from './options-kit';

const kit = await startOptionsKit();

const rolling = (renewAfter: object) =>
  ({ kind: 'rolling', workspace: kit.folder(), renewAfter }) as const;

async function runAndRead(task: string, prompt?: string) {
  const run = await kit.run(task, prompt);
  await kit.engine.call('runs.markRead', { ids: [run.id] });
  return run;
}

async function writeIn({ conversationId }: Run) {
  await kit.host.type(conversationId!, 'Tell me more.');
  await eventually(async () => {
    const events = await kit.host.events(conversationId!);
    return events.filter(({ type }) => type === 'turn/end').length;
  }).toBe(2);
}

/** The places in `runs` of those whose conversation both DSH and the record call archived. */
async function archivedOf(runs: Run[]) {
  const { archivedSessionIds } = await kit.host.workspaces();
  const records = await Promise.all(runs.map(({ id }) => kit.get(id)));
  return records.flatMap((run, place) => {
    const archived = archivedSessionIds.includes(run.conversationId);
    if (archived !== run.conversationArchived) return ['at odds'];
    return archived ? [place] : ([] as unknown[]);
  });
}

it('renews every six runs, so that 13 runs make three conversations', async () => {
  const task = await kit.add({ target: rolling({ runs: 6 }), keepConversations: 1 });
  const runs: Run[] = [];
  for (let number = 0; number < 13; number++) {
    runs.push(await runAndRead(task, `[[say:Answer ${number}.]]`));
    if (number === 3) await kit.restart();
    if (number === 6) await writeIn(runs[6]!);
  }
  const conversations = Map.groupBy(runs, (run) => run.conversationId);
  expect([...conversations.values()].map((each) => each.length)).toEqual([6, 6, 1]);
  const carried = runs.map((run) => /^Answer \d+/m.exec(run.prompt!)?.[0]).filter(Boolean);
  expect(carried).toEqual(['Answer 5', 'Answer 11']);
  await eventually(() => archivedOf(runs)).toEqual([0, 1, 2, 3, 4, 5]);
});

it('starts afresh with the last result when a conversation is too large or archived', async () => {
  const task = await kit.add({ target: rolling({ tokens: 5000 }) });
  const small = await kit.run(task);
  const large = await kit.run(task, '[[tokens:6000]] [[say:The long result.]]');
  const fresh = await kit.run(task, 'Go on.');
  expect(large.conversationId).toBe(small.conversationId);
  expect(fresh.conversationId).not.toBe(large.conversationId);
  expect(kit.model.requests.at(-1)!.prompt).toContain('The long result.');

  await (await kit.engine.link.require()).archive(fresh.conversationId!);
  const next = await kit.run(task);
  expect(next.state).toBe('done');
  expect(next.conversationId).not.toBe(fresh.conversationId);
});

it('archives older conversations, except unread and continued ones', async () => {
  const theirs = await runAndRead(await kit.add({}));
  const task = await kit.add({
    target: { kind: 'existing', conversationId: theirs.conversationId! },
  });
  const runs = [await runAndRead(task)];
  const target = { kind: 'new', workspace: kit.folder() } as const;
  await kit.engine.call('tasks.update', { id: task, target });
  runs.push(await runAndRead(task), await kit.run(task), await runAndRead(task));
  await writeIn(runs[3]!);

  await kit.engine.call('tasks.update', { id: task, keepConversations: 2 });
  for (let more = 0; more < 3; more++) runs.push(await runAndRead(task));
  await eventually(() => archivedOf(runs)).toEqual([1, 4]);
  const { conversationId, answer } = runs[1]!;
  expect(await kit.get(runs[1]!.id)).toMatchObject({ conversationId, answer });

  await kit.engine.call('runs.markRead', { taskId: task });
  runs.push(await kit.run(task));
  await eventually(() => archivedOf(runs)).toEqual([1, 2, 4, 5]);
});

it("blocks a task once its conversation may write in DSH's own folder", async () => {
  const host = await kit.engine.link.require();
  const conversationId = await newConversation(host, dirname(kit.host.home));
  const target = { kind: 'existing', conversationId } as const;
  const task = await kit.add({ target });
  expect(await kit.run(task)).toMatchObject({ state: 'done' });

  await host.setPermission(conversationId, 'workspace-write');
  expect(await kit.run(task)).toMatchObject({ state: 'blocked', reason: 'workspace-too-wide' });
  await expect(kit.add({ target })).rejects.toMatchObject({
    problem: { field: 'target.conversationId' },
  });
});
