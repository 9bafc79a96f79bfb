/** A run of many steps, beside the same conversation with nobody watching. */
import { setTimeout as sleep } from 'node:timers/promises';
import { createCli } from '../rig/cli';
import { agentTask } from '../rig/drafts';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { byHand } from './by-hand';
import { elapsed, median, medians, type Row } from './measure';

const CALLS = Number(process.env.BENCH_CALLS ?? 300);
const PROMPT = 'Count. [[loop]]';

export async function benchSteps(): Promise<Row[]> {
  const model = await startScriptedModel({
    answer: ({ step }) => (step === CALLS ? 'Counted.' : undefined),
  });
  const dsh = await startRealHost({ model });
  const cli = createCli({ host: dsh });
  const engine = await cli.serve('--no-bridge');
  const prepare = await byHand(dsh);
  const lags: number[] = [];
  let id = '';

  const firstToLast = (work: () => Promise<unknown>) => async () => {
    model.requests.length = 0;
    await work();
    const last = await model.waitForRequest(({ step }) => step === CALLS, 600_000);
    await sleep(500);
    return last.at - model.requests[0]!.at;
  };
  async function runAndFollow() {
    const task = await engine.call('tasks.create', agentTask('Bench', PROMPT, dsh.workspace));
    id = (await engine.call('tasks.run', { id: task.id })).id;
    for (let after = 0, state: string | undefined; ;) {
      const { items, run } = await engine.call('runs.steps', { id, after, state });
      for (const { at } of items) lags.push(Date.now() - Date.parse(at));
      if (run.finishedAt) return;
      [after, state] = [items.at(-1)?.number ?? after, run.state];
    }
  }

  try {
    const [followed, floor] = await medians(
      3,
      firstToLast(runAndFollow),
      firstToLast(async () => dsh.type(await prepare(), PROMPT)),
    );
    const [readMs] = await medians(11, () => elapsed(() => engine.call('runs.steps', { id })));
    return [
      {
        what: `A run of ${CALLS} tool calls, recorded and followed, beside DSH alone`,
        value: followed!,
        baseline: floor,
        unit: 'ms',
        target: '1.15×',
      },
      { what: "From a step in DSH's log to its follower", value: median(lags), unit: 'ms' },
      { what: "Reading all of that record's steps", value: readMs!, unit: 'ms' },
    ];
  } finally {
    await cli.close();
    await Promise.all([dsh.stop(), model.stop()]);
  }
}
