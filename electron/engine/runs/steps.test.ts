import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startLocalEngine } from '../../../e2e/rig/local-engine';
import { BLANK_STEP, type NewStep } from '../../../shared/step';
import { STEP_LIMITS } from '../../../shared/step-limits';
import { bounded, newSteps } from './steps';

const said = (text: string, time = 0): NewStep => ({
  ...BLANK_STEP,
  at: new Date(time).toISOString(),
  kind: 'text',
  text,
});
const logged = (text: string, seq: number, time: number) => ({
  sessionId: 's',
  seq,
  time,
  step: said(text, time),
});

test('a log that is read again gives only what is new, also after a crash has shortened it', () => {
  let marks = {};
  const read = (...log: ReturnType<typeof logged>[]) => {
    const { steps, stepMarks } = newSteps(log, marks, false);
    marks = stepMarks;
    return steps.map(({ text }) => text);
  };
  const [a, lost] = [logged('a', 1, 100), logged('lost', 9, 200)];
  const later = [logged('b', 2, 300), logged('c', 3, 300)];
  const afterClockChange = logged('d', 4, 50);
  expect(read(a, lost)).toEqual(['a', 'lost']);
  expect(read(a)).toEqual([]);
  expect(read(a, ...later)).toEqual(['b', 'c']);
  expect(read(a, ...later, afterClockChange)).toEqual(['d']);
  expect(read(a, ...later, afterClockChange)).toEqual([]);
});

test('a long text keeps its two ends', () => {
  const { text } = bounded(said(`Start${'😀'.repeat(50_000)}end`));
  expect(text).toMatch(/^Start.+\n…\n.+end$/u);
  expect(text.length).toBeLessThanOrEqual(STEP_LIMITS.wordsLength);
  expect(text.isWellFormed()).toBe(true);
});

test('a record keeps its first and its latest steps, which go when it is pruned or erased', async () => {
  const belfry = await startLocalEngine();
  onTestFinished(() => belfry.stop());
  const { ledger } = belfry.engine;
  const { id: taskId } = await belfry.add('Tea.');
  const ids: string[] = [];
  for (let runs = 0; runs < 12; runs++) {
    const { id } = await belfry.ended(await belfry.call('tasks.run', { id: taskId }));
    const steps = Array.from({ length: 300 }, () => said('Confidential\0'));
    for (const batch of [steps, steps]) ledger.transaction(() => ledger.steps.append(id, batch));
    ids.push(id);
  }
  const { items } = await belfry.call('runs.steps', { id: ids[0]!, after: 99 });
  expect(items).toHaveLength(401);
  expect(items.slice(0, 2)).toEqual(
    [100, 201].map((number) => ({ number, ...said('Confidential\0') })),
  );

  expect(ledger.runs.prune(taskId, { before: Date.now() + 1, keep: 11, limit: 100 })).toBe(1);
  expect(ledger.steps.after(ids[1]!, 0)).toHaveLength(500);
  await belfry.call('tasks.remove', { id: taskId });
  await belfry.restart(() => {
    for (const name of readdirSync(belfry.home).filter((it) => it.startsWith('ledger')))
      expect(readFileSync(join(belfry.home, name)).includes('Confidential')).toBe(false);
  });
});
