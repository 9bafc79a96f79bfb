import { expect } from 'vitest';
import type { RunSummary } from '../../shared/run';
import type { Machine } from './machine';

/** Promise 1: each of these occurrences has a record, its own or one that counts it. */
export function expectAccountedFor(machine: Machine, taskId: string, occurrences: number[]) {
  if (occurrences.length === 0) return;
  const dueFrom = new Date(occurrences[0]!).toISOString();
  const { items } = machine.engine.ledger.runs.page({ taskId, dueFrom, limit: 100_000 });
  const spans = items.map(
    (run) => [Date.parse(run.firstDueAt ?? run.dueAt), Date.parse(run.dueAt)] as const,
  );
  const lost = occurrences.filter(
    (dueAt) => !spans.some(([from, to]) => from <= dueAt && dueAt <= to),
  );
  expect(lost.map((dueAt) => new Date(dueAt).toISOString())).toEqual([]);
}

/** Promise 2: the model saw no instruction twice. Each names its task and due time. */
export function expectNothingTwice({ dsh }: Machine) {
  const instructions = dsh.modelSaw.filter((text) => text.includes('\nWork.'));
  expect(instructions.length - new Set(instructions).size).toBe(0);
}

/** Promise 3: `deliveredAt` and `done` are each borne out by the host's disk. */
export function expectHonestRecords(machine: Machine) {
  for (const run of machine.runs()) {
    const prompts = promptsOf(machine, run);
    if (run.deliveredAt) expect(prompts, run.id).not.toEqual([]);
    if (run.state === 'done') expect(prompts.at(-1)?.end, run.id).toEqual({ kind: 'completed' });
    else expect(run.reason, run.id).not.toBeNull();
    expect(run.reason).not.toBe('internal-error');
  }
}

/** Promise 5: the default model is the user's own, and no turn of theirs was stopped. */
export function expectHostAsFound({ dsh }: Machine) {
  expect(dsh.defaultModel).toBe('default');
  const theirs = [...dsh.disk.values()]
    .flatMap(({ prompts }) => prompts)
    .filter(({ requestId }) => requestId === 'user');
  expect(
    theirs.filter(({ stage, end }) => stage === 'withdrawn' || end?.kind === 'cancelled'),
  ).toEqual([]);
}

/** Promise 6: in Belfry's own conversations, each turn had the permission and model of its task. */
export function expectSetUpAsAsked(machine: Machine) {
  for (const run of machine.runs()) {
    const { target, permission, model } = machine.engine.ledger.snapshots.of(run);
    if (target.kind === 'existing') continue;
    for (const { setup } of promptsOf(machine, run)) {
      if (setup) expect(setup, run.id).toEqual({ permission, model: model?.model ?? 'default' });
    }
  }
}

function promptsOf({ dsh }: Machine, { id, conversationId }: RunSummary) {
  const prompts = dsh.disk.get(conversationId ?? '')?.prompts ?? [];
  return prompts.filter(({ requestId }) => requestId.includes(id));
}
