import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { costOf } from '../../../../shared/money/cost';
import { addUsage } from '../../../../shared/money/usage';
import { END_STATES, NO_TOKENS, type RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import { toIso } from '../../../../shared/time';
import { BLANK_RUN } from '../run-rows';
import { openStores } from '../stores';

const ALWAYS = { firstDay: '2000-01-01', lastDay: '2200-01-01', currency: 'CNY' };
const at = (localTime: string) => Date.parse(localTime);
const tokens = { input: 1_000_000, cached: 0, output: 0 };

function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'belfry-usage-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

function newLedger() {
  const stores = openStores(newHome());
  onTestFinished(() => stores.close());
  const { usage, snapshots } = stores.ledger;
  const end = (
    taskId: string,
    { due = '2027-03-01T09:00', ended = '', model = 'deepseek-flash', currency = 'CNY' },
    more = {},
  ) => {
    const use = { provider: 'deepseek-official', model, tokens, offPeakTokens: NO_TOKENS };
    const cost = costOf([use], { currency, models: [] });
    const run = {
      ...BLANK_RUN,
      taskId,
      state: 'done',
      dueAt: toIso(at(due)),
      tokens,
      cost,
      ...more,
    };
    snapshots.put({ id: taskId, revision: 1 } as Task);
    usage.add(run as RunSummary, at(ended || due));
  };
  return { usage, end };
}

test('a late run is reported on the day that it was due, and limited on the day that it ended', () => {
  const { usage, end } = newLedger();
  end('a', { due: '2027-02-27T09:00' });
  end('a', { due: '2027-02-28T23:50', ended: '2027-03-01T00:10' });
  end('b', { due: '2027-03-02T09:00' });
  expect(usage.report(ALWAYS, 'a').days.map(({ day }) => day)).toEqual([
    '2027-02-27',
    '2027-02-28',
  ]);
  expect(usage.spending('a', 'CNY', at('2027-03-02T12:00'))).toMatchObject({
    task: { tokensToday: 0, costToday: 0, costThisMonth: 2 },
    all: { tokensToday: 1_000_000, costToday: 2, costThisMonth: 4 },
  });
});

test('each record counts once, under its own outcome', () => {
  const { usage, end } = newLedger();
  for (const state of END_STATES) end('a', {}, { state, occurrences: 5 });
  expect(usage.report(ALWAYS).total).toMatchObject({
    runs: END_STATES.length,
    outcomes: Object.fromEntries(END_STATES.map((state) => [state, 1])),
  });
});

test('the rows add up to the total, with deleted tasks and those past the hundredth', () => {
  const { usage, end } = newLedger();
  for (let index = 0; index < 103; index++) end(`task ${index}`, {});
  for (const id of ['gone', 'gone too']) {
    end(id, { model: 'deepseek-v4-pro' });
    usage.deleteOfTask(id);
  }
  const { total, tasks, deletedTasks, otherTasks, models } = usage.report(ALWAYS);
  expect([total.cost, deletedTasks?.cost, otherTasks?.cost]).toEqual([224, 18, 6]);
  expect([...tasks, deletedTasks!, otherTasks!].reduce(addUsage)).toEqual(total);
  expect(models.map(({ cost }) => cost)).toEqual([206, 18]);
  expect(usage.spending('gone', 'CNY', at('2027-03-01T12:00')).all.costToday).toBe(224);
});

test('neither a missing price nor another currency passes for free', () => {
  const { usage, end } = newLedger();
  end('a', { model: 'unheard-of' });
  end('b', { currency: 'USD' });
  expect(usage.report(ALWAYS)).toMatchObject({
    total: { cost: null, unpricedTokens: 2_000_000 },
    models: [{ cost: null }, { cost: null }],
    otherCurrencies: [{ currency: 'USD', cost: 0.3 }],
  });
});

test.each([
  [{ currency: '¥', input: 4, cached: 1, output: 8, offPeakFactor: 0.25 }, 1],
  [null, null],
])('with the price %j, what 0.1.0 showed is stored once', (prices, cost) => {
  const home = newHome();
  cpSync(join(import.meta.dirname, '..', 'fixtures', '0.1.0'), home, { recursive: true });
  for (const path of ['settings.json', 'settings.copy.json'].map((name) => join(home, name)))
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), prices }));
  const old = new DatabaseSync(join(home, 'ledger.sqlite'));
  // Only the row of all tasks is left of a task that was deleted.
  old.exec(
    "INSERT INTO usage VALUES ('', '2020-01-01', 1, 1, 0, 5, 1, 1000000, 0, 0, 1000000, 0, 0)",
  );
  const { id } = old
    .prepare('UPDATE runs SET summary = json_patch(summary, ?) RETURNING id')
    .all(JSON.stringify({ tokens, offPeak: true }))[0] as { id: string };
  old.close();

  for (const start of ['first', 'second']) {
    const stores = openStores(home);
    const { settings, ledger, notices } = stores;
    const report = ledger.usage.report({ ...ALWAYS, lastDay: '2020-01-01' });
    expect(report).toMatchObject({
      total: { cost },
      deletedTasks: { runs: 1, cost },
      models: [{ model: '', cost }],
    });
    expect(ledger.runs.get(id)!.cost?.amount ?? null).toBe(cost);
    expect(notices.all().filter(({ kind }) => kind === 'storage')).toEqual([]);
    if (start === 'first' && prices)
      expect(settings.current.prices).toEqual({
        currency: 'CNY',
        models: [{ model: '*', input: 4, cached: 1, output: 8, offPeakFactor: 0.25 }],
      });
    const models = [{ model: '*', input: 99, cached: 99, output: 99, offPeakFactor: 1 }];
    settings.update({ prices: { currency: 'CNY', models } });
    stores.close();
  }
});
