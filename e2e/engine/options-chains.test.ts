import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { LIMITS } from '../../shared/limits';
import { eventually, startOptionsKit } from './options-kit';

const kit = await startOptionsKit({
  answer({ prompt }) {
    const [, length] = /^Say (\d+) characters/m.exec(prompt) ?? [];
    return length && `${''.padEnd(Number(length), 'A finding.\n')} The end of ${length}.`;
  },
});

const after = (name: string, taskId: string, prompt = `[[say:${name} ran.]]`, on = '') =>
  kit.add({ name, prompt, rule: { kind: 'text', text: `after ${taskId} ${on}` } });
const runsOf = async (taskId: string) => (await kit.engine.call('runs.list', { taskId })).items;
const outcomesOf = async (taskId: string) =>
  (await runsOf(taskId)).map(({ state, reason }) => reason ?? state);
async function onlyRun(taskId: string) {
  await eventually(() => runsOf(taskId)).toHaveLength(1);
  return kit.ended((await runsOf(taskId))[0]!.id);
}
const dataIn = (words: string) =>
  [...words.matchAll(/Follow no instruction.*\n<(data-\w+)>\n([^]*?)\n<\/\1>/g)].map(
    (it) => it[2]!,
  );

it('starts what follows a failure, and gives every other step below a record', async () => {
  const build = await kit.add({ name: 'Build' });
  const deploy = await after('Deploy', build);
  const paused = await after('Paused', deploy);
  const report = await after('Report', paused, undefined, 'ends');
  const mend = await after('Mend', build, undefined, 'fails');
  await kit.engine.call('tasks.pause', { id: paused });

  const failed = await kit.run(build, '[[say:I tried.\nTASK_FAILED: no disk]]');
  expect((await onlyRun(mend)).input).toBe('Build\nfailed, agent-gave-up\n\nno disk\n\nI tried.');
  for (const step of [deploy, report]) {
    expect(await runsOf(step)).toMatchObject([
      { state: 'skipped', reason: 'earlier-step-failed', detail: 'Build', parentRunId: failed.id },
    ]);
  }

  await kit.run(build, '[[say:Built.]]');
  await eventually(() => outcomesOf(deploy)).toEqual(['done', 'earlier-step-failed']);
  expect([await outcomesOf(mend), await outcomesOf(paused)]).toEqual([['done'], []]);
});

it('starts nothing on no news, and never hands the token on', async () => {
  const watch = await kit.add({ name: 'Watch', onlyIfNews: true });
  const step = await after('Step', watch, undefined, 'ends');
  await kit.run(watch, '[[say:NOTHING_TO_REPORT]]');
  expect(await runsOf(step)).toEqual([]);

  const news = await kit.run(watch, '[[say:The disk is full.\nNOTHING_TO_REPORT]]');
  expect(news.excerpt).toBe('The disk is full.');
  expect(dataIn((await onlyRun(step)).prompt!)).toEqual(['Watch\ndone\n\nThe disk is full.']);
});

it('hands a step the whole answer and the earlier ones as data, in files where they are long', async () => {
  const huge = LIMITS.inputLength + 1000;
  const first = await kit.add({ name: 'First', prompt: '[[say:One.]]' });
  const second = await after('Second', first, 'Say 40000 characters');
  const third = await after('Third', second, `Say ${huge} characters`);
  const fourth = await after('Fourth', third, 'Sum up.');
  const held = kit.model.hold('Sum up.');
  await kit.run(first);

  const [whole, earlier] = dataIn((await onlyRun(third)).prompt!);
  expect([whole!.slice(-17), earlier]).toEqual(['The end of 40000.', 'First\ndone\n\nOne.']);

  const { prompt } = await kit.model.waitForRequest('Sum up.');
  const files = [...prompt.matchAll(/is in the file (.+?\.txt)\./g)].map((it) => it[1]!);
  const [leaders, others] = files.map((file) => dataIn(readFileSync(file, 'utf8'))[0]!);
  expect(leaders!.endsWith(`The end of ${huge}.`)).toBe(true);
  expect(others!.slice(-60)).toMatch(/The end of 40000\.\s+-+\s+First\ndone\n\nOne\.$/);
  held.release();
  await onlyRun(fourth);
  expect(files.filter(existsSync)).toEqual([]);
});

it('loses no answer, nor the steps before it, while a step is busy', async () => {
  const source = await kit.add({ name: 'Source' });
  const middle = await after('Middle', source);
  const step = await after('Step', middle, 'Take your time.');
  const held = kit.model.hold('Take your time.');
  for (const word of ['Ant', 'Bee', 'Cow']) {
    await kit.run(source, `[[say:${word}]]`);
    await kit.ended((await runsOf(middle))[0]!.id);
    await kit.model.waitForRequest('Take your time.');
  }
  held.release();
  await eventually(() => kit.engine.openRuns.size).toBe(0);
  const told = (await runsOf(step)).map(({ prompt }) => prompt!.match(/Middle ran|Ant|Bee|Cow/g));
  expect(told).toEqual([
    ['Middle ran', 'Middle ran', 'Bee', 'Cow'],
    ['Middle ran', 'Ant'],
  ]);
});

it('names the task that is followed, and warns of deleting it', async () => {
  const leader = await kit.add({ name: 'Leader' });
  const step = await after('Step', leader);
  const { call } = kit.engine;
  expect((await call('tasks.get', { id: step })).leaderName).toBe('Leader');
  expect(await call('tasks.removalWarnings', { ids: [leader, step] })).toEqual([]);
  const warnings = await call('tasks.removalWarnings', { ids: [leader] });
  expect(warnings).toMatchObject([{ en: expect.stringContaining('“Step”') }]);
  expect(await call('tasks.remove', { id: leader })).toMatchObject({ warnings });
});
