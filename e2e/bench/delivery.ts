/** From the due instant to the model's request, beside the least that any outside client needs. */
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { createCli } from '../rig/cli';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { byHand } from './by-hand';
import { elapsed, medians, type Row } from './measure';

const LONG_CONVERSATION_TURNS = 300;

export async function benchDelivery(): Promise<Row[]> {
  const model = await startScriptedModel();
  const dsh = await startRealHost({ model });
  const cli = createCli({ host: dsh });
  const engine = await cli.serve();
  await engine.call('settings.update', { maxConcurrentRuns: 50 });
  const prepare = await byHand(dsh);

  async function lastRequest(count: number, dueAt: number) {
    await sleep(dueAt + 20 * count + 100 - Date.now());
    while (model.requests.length < count || (await engine.call('status')).counts.open > 0)
      await sleep(200);
    const latest = Math.max(...model.requests.splice(0).map(({ at }) => at));
    await sleep(10 * count);
    return latest - dueAt;
  }
  const floor = (count: number, existing?: string) => async () => {
    const ids = [];
    while (ids.length < count) ids.push(existing ?? (await prepare()));
    const dueAt = Date.now() + 2000;
    await sleep(dueAt - Date.now());
    await new PQueue({ concurrency: 4 }).addAll(ids.map((id) => () => dsh.type(id, 'Hello.')));
    return lastRequest(count, dueAt);
  };
  const belfry = (count: number, conversationId?: string) => async () => {
    const dueAt = Date.now() + 2500 + 130 * count;
    const target = conversationId
      ? { kind: 'existing', conversationId }
      : { kind: 'new', workspace: dsh.workspace };
    const rule = { kind: 'once', at: new Date(dueAt).toISOString() };
    for (let made = 0; made < count; made++)
      await engine.call('tasks.create', { name: 'Bench', prompt: 'Hello.', rule, target });
    return lastRequest(count, dueAt);
  };
  const beside = async (
    what: string,
    rounds: number,
    subjects: (() => Promise<number>)[],
    target?: string,
  ) => {
    const [value, baseline] = await medians(rounds, ...subjects);
    return { what, value: value!, baseline, unit: 'ms', target };
  };
  const wholeRun = (prompt: string) => async () => {
    const target = { kind: 'new', workspace: dsh.workspace };
    let run = await engine.call('tasks.test', {
      name: 'Bench',
      prompt,
      rule: { kind: 'reboot' },
      target,
    });
    return elapsed(async () => {
      while (!run.finishedAt)
        run = await engine.call('runs.wait', { id: run.id, state: run.state });
    });
  };

  try {
    await medians(3, floor(1), belfry(1));
    const rows = [
      await beside(
        'Due instant to model request, beside the floor',
        21,
        [belfry(1), floor(1)],
        '1.25×',
      ),
    ];
    const long = await prepare();
    for (let turn = 0; turn < LONG_CONVERSATION_TURNS; turn++)
      await dsh.type(long, `Turn ${turn}.`);
    await model.waitForRequest(`Turn ${LONG_CONVERSATION_TURNS - 1}.`, 300_000);
    model.requests.length = 0;
    rows.push(
      await beside(`The same, in a conversation of ${LONG_CONVERSATION_TURNS} turns`, 7, [
        belfry(1, long),
        floor(1, long),
      ]),
    );
    rows.push(
      await beside(
        '50 due together, to the last request, beside the floor',
        5,
        [belfry(50), floor(50)],
        '1.15×',
      ),
    );
    rows.push(
      await beside(
        'A whole run with a 1 MB answer, beside 100 kB',
        3,
        [wholeRun('[[big:1000000]]'), wholeRun('[[big:100000]]')],
        '10×',
      ),
    );
    return rows;
  } finally {
    await cli.close();
    await Promise.all([dsh.stop(), model.stop()]);
  }
}
