// What runs cost, and the limits in money, on real DSH.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { DEFAULT_CALENDAR } from '../../shared/calendar/calendar-data';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { PRO, tool } from './host-kit';

const NEVER_PEAK = { ...DEFAULT_CALENDAR, peak: { ...DEFAULT_CALENDAR.peak, windows: [] } };
const LOOP = '[[loop]] [[delay:60]]';
/** A request of 100 input tokens costs this much. */
const perRequest = (amount: number) => ({
  currency: 'EUR',
  models: [{ model: '*', input: amount * 10_000, cached: 0, output: 0 }],
});

describe.each(['current', '0.1.5'] as const)('DSH %s', (release) => {
  let model: ScriptedModel;
  let dsh: RealHost;
  let belfry: LocalEngine;
  const again = async (taskId: string) =>
    belfry.ended(await belfry.call('tasks.run', { id: taskId }));
  const notices = (kind: string) => belfry.engine.notices.all().filter((it) => it.kind === kind);

  beforeAll(async () => {
    model = await startScriptedModel();
    dsh = await startRealHost({ model, release });
    belfry = await startLocalEngine(dsh);
  });
  beforeEach(async () => {
    const unlimited = { costPerRun: null, costPerDay: null, costPerMonth: null };
    await belfry.call('settings.update', {
      ...unlimited,
      calendar: NEVER_PEAK,
      prices: perRequest(1),
    });
  });
  afterAll(async () => {
    await belfry.stop();
    await dsh.stop();
    await model.stop();
  });

  test("DeepSeek's models have their prices, and a cost outlives a change of them", async () => {
    await belfry.call('settings.update', { prices: { currency: 'CNY' } });
    const usual = await belfry.run('[[tokens:1000000]]');
    const pro = await belfry.run('[[tokens:1000000]]', { model: PRO });
    expect(usual.cost).toMatchObject({ currency: 'CNY', amount: 1.00008, saved: 1.00008 });
    expect(pro.cost).toMatchObject({ amount: 4.50027, models: [{ model: PRO.model }] });

    const models = [{ model: PRO.model, input: 100, cached: 0, output: 0 }];
    await belfry.call('settings.update', { prices: { currency: 'CNY', models } });
    await belfry.restart();
    expect((await belfry.call('runs.get', { id: pro.id })).cost).toEqual(pro.cost);
    expect((await belfry.call('runs.usage', {})).models.map(({ cost }) => cost)).toEqual([
      4.50027, 1.00008,
    ]);
    const path = join(dsh.makeFolder(), 'records.csv');
    await belfry.call('export.records', { path, taskId: pro.taskId });
    expect(readFileSync(path, 'utf8')).toContain(',4.50027,"CNY",4.50027,0');
    const rule = { kind: 'text', text: 'every 24h' } as const;
    expect(await belfry.call('tasks.estimate', { rule, taskId: pro.taskId })).toMatchObject({
      runs: 30,
      basis: 'task',
      cost: { amount: 3000 },
    });
  });

  test('the cost covers subagents, and a second prompt in the same run', async () => {
    const before = model.requests.length;
    const helped = await belfry.run(tool('subagent', { description: 'Help', prompt: 'Help.' }));
    expect(helped.cost?.amount).toBe(model.requests.length - before);
    expect(helped.cost?.models).toMatchObject([
      { model: helped.model!.model, tokens: helped.tokens },
    ]);
    const toldTwice = await belfry.run('[[say:<｜DSML｜tool_calls>]]');
    expect(toldTwice).toMatchObject({ tokens: { input: 200 }, cost: { amount: 2 } });
  });

  test('a model with no price runs, but not under a cost limit, and the user is told', async () => {
    await belfry.call('settings.update', { prices: { currency: 'EUR' } });
    expect(await belfry.run('Free?')).toMatchObject({ state: 'done', cost: { amount: null } });
    expect(notices('no-price')).toEqual([]);

    await belfry.call('settings.update', { costPerMonth: 1000 });
    await belfry.run('One request.');
    expect(notices('no-price')).toHaveLength(1);
    expect(await belfry.run(LOOP)).toMatchObject({ state: 'failed', reason: 'no-price' });
    const pinned = await belfry.run('Pinned.', { model: PRO });
    expect(pinned).toMatchObject({ state: 'skipped', reason: 'no-price' });
    await belfry.call('settings.update', { prices: perRequest(0) });
    expect(await again(pinned.taskId)).toMatchObject({ state: 'done', cost: { amount: 0 } });
  });

  test('a loop is stopped at its cost, and later runs are skipped until a limit is raised', async () => {
    const looped = await belfry.run(LOOP, { costPerRun: 2.5, costPerDay: 3, costPerMonth: 500 });
    const id = looped.taskId;
    expect(looped).toMatchObject({ state: 'failed', reason: 'run-cost-limit' });
    expect(looped.cost?.amount).toBeGreaterThanOrEqual(3);
    expect(await again(id)).toMatchObject({ state: 'skipped', reason: 'task-daily-cost-limit' });
    expect(await belfry.run('Another.')).toMatchObject({ state: 'done' });

    const monthly = await belfry.run('Once.', { costPerMonth: 1 });
    expect((await again(monthly.taskId)).reason).toBe('task-monthly-cost-limit');
    await belfry.call('settings.update', { costPerDay: 4 });
    expect((await belfry.run('Today.')).reason).toBe('daily-cost-limit');
    await belfry.call('settings.update', { costPerDay: null, costPerMonth: 4 });
    const held = await belfry.run('This month.');
    expect([held.reason, (await again(held.taskId)).state]).toEqual([
      'monthly-cost-limit',
      'skipped',
    ]);
    expect(notices('cost-limit')).toHaveLength(4);
    await belfry.call('settings.update', { costPerMonth: 1000 });
    expect((await again(held.taskId)).state).toBe('done');
  });
});
