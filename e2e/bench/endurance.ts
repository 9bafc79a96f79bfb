/** Whether anything grows with the number of runs. Each figure is beside its value early on. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { startEngine } from '../../electron/engine/engine';
import { isOpen } from '../../shared/run';
import { DAY } from '../../shared/time';
import { createCli } from '../rig/cli';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import type { Row } from './measure';

const RUNS = Number(process.env.BENCH_RUNS ?? 20_000);
/** DSH keeps every conversation that it has used in memory, so it is restarted now and then. */
const RUNS_PER_HOST = RUNS / 10;

export async function benchEndurance(): Promise<Row[]> {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const model = await startScriptedModel();
  const dsh = await startRealHost({ model });
  const scratch = createCli();
  const { home } = scratch;
  const engine = await startEngine({
    home,
    env: { BELFRY_DSH_URL: dsh.loginUrl, DSH_HOME: dsh.home },
  });

  async function sample() {
    await sleep(6000);
    collectGarbage();
    return {
      'heap (MB)': process.memoryUsage().heapUsed / 2 ** 20,
      handles: process.getActiveResourcesInfo().length,
      listeners: engine.events
        .eventNames()
        .reduce((sum, name) => sum + engine.events.listenerCount(name), 0),
      'log (kB)': (statSync(join(home, 'belfry.log'), { throwIfNoEntry: false })?.size ?? 0) / 1024,
    };
  }

  try {
    const { id } = await engine.call('tasks.create', {
      name: 'Endurance',
      prompt: 'Hello.',
      rule: { kind: 'reboot' },
      target: { kind: 'rolling', workspace: dsh.workspace, renewAfter: { runs: 20 } },
    });
    let early!: Awaited<ReturnType<typeof sample>>;
    for (let count = 1; count <= RUNS; count++) {
      let run = await engine.call('tasks.run', { id });
      while (isOpen(run)) run = await engine.call('runs.wait', { id: run.id, state: run.state });
      if (run.state !== 'done') throw new Error(`Run ${count} ended ${run.state}: ${run.reason}`);
      model.requests.length = 0;
      if (count === RUNS_PER_HOST) early = await sample();
      if (count % RUNS_PER_HOST === 0 && count < RUNS) await dsh.restart();
    }
    const rows = Object.entries(await sample()).map(([name, value]) => ({
      what: `After ${RUNS} runs, beside ${RUNS_PER_HOST}: ${name}`,
      value,
      baseline: early[name as keyof typeof early],
      unit: '',
      target: 'flat',
    }));
    await engine.history.prune(Date.now() + 91 * DAY);
    const kept = engine.ledger.runs.page({ limit: RUNS }).items.length;
    return [...rows, { what: 'Records kept 91 days later', value: kept, unit: '', target: '200' }];
  } finally {
    await engine.stop();
    await Promise.all([scratch.close(), dsh.stop(), model.stop()]);
  }
}
