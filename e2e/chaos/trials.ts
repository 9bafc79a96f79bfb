/** Kills the engine, the host or both around a due time, and leaves the judging to DSH's logs. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isOpen, type Run } from '../../shared/run';
import { createCli } from '../rig/cli';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { seededRandom } from '../rig/seeded';
import { judge, type Occurrence, type Verdict } from './judge';

export const OCCURRENCES_PER_TRIAL = 10;
const VICTIMS = ['engine', 'host', 'both'] as const;
const PINNED = { provider: 'deepseek-official', model: 'deepseek-v4-pro', effort: null };
const ANSWER_MS = 300;
const LEAD_MS = 4000;
/** After each restart, DSH takes longer to list its conversations the more it has. */
const TRIALS_PER_HOME = 6;

export interface Trial extends Verdict {
  victim: (typeof VICTIMS)[number];
  /** From the due instant to the kill. */
  offsetMs: number;
  defaultModelChanged: number;
}

export async function* trials(count: number, seed: number): AsyncGenerator<Trial> {
  const random = seededRandom(seed);
  for (let home = 0, left = count; left > 0; home++, left -= TRIALS_PER_HOME) {
    // One user in three has declined the bridge.
    const flags = home % 3 === 1 ? ['--no-bridge'] : [];
    yield* trialsOnOneHome(Math.min(left, TRIALS_PER_HOME), random, flags);
  }
}

async function* trialsOnOneHome(
  count: number,
  random: () => number,
  flags: string[],
): AsyncGenerator<Trial> {
  const model = await startScriptedModel({
    answer: () => ({ text: 'Finished.', delayMs: ANSWER_MS }),
  });
  const dsh = await startRealHost({ model });
  const cli = createCli({ host: dsh });
  const defaultModel = async () => JSON.stringify((await dsh.defaultModel()).user ?? {});
  try {
    let engine = await cli.serve(...flags);
    await engine.call('settings.update', { maxConcurrentRuns: OCCURRENCES_PER_TRIAL });
    const usersDefault = await defaultModel();

    for (let trial = 0; trial < count; trial++) {
      const victim = VICTIMS[trial % VICTIMS.length]!;
      // One kill in five falls while conversations are being prepared, 3.2 s ahead.
      const offsetMs = Math.round(random() < 0.2 ? -3200 + random() * 700 : -50 + random() * 700);
      const dueAt = Date.now() + LEAD_MS;
      const occurrences: Occurrence[] = [];
      for (let index = 0; index < OCCURRENCES_PER_TRIAL; index++) {
        const marker = `Occurrence ${trial}.${index};`;
        const writes = index >= 8;
        const { id } = await engine.call('tasks.create', {
          name: `Trial ${trial}`,
          prompt: marker,
          rule: { kind: 'once', at: new Date(dueAt).toISOString() },
          target: { kind: 'new', workspace: dsh.workspace },
          permission: writes ? 'workspace-write' : 'read-only',
          model: index % 4 === 3 ? PINNED : null,
        });
        occurrences.push({ taskId: id, marker, writes });
      }
      const { pid } = await engine.call('status');

      await sleep(dueAt + offsetMs - Date.now());
      if (victim !== 'host') process.kill(pid, 'SIGKILL');
      if (victim !== 'engine') await dsh.kill('SIGKILL');
      if (victim !== 'host') await engine.kill();
      [engine] = await Promise.all([
        victim === 'host' ? engine : cli.serve(),
        victim !== 'engine' && dsh.restart(),
      ]);

      const recordsOf = async ({ taskId }: Occurrence): Promise<Run[]> =>
        (await engine.call('runs.list', { taskId })).items;
      const settled = (runs: Run[]) => runs.length > 0 && !runs.some(isOpen);
      let records: Run[][];
      do {
        await sleep(200);
        records = await Promise.all(occurrences.map(recordsOf));
      } while (!records.every(settled) && Date.now() < dueAt + 90_000);

      const verdict = await judge(dsh, occurrences, records, dueAt - LEAD_MS);
      yield {
        ...verdict,
        victim,
        offsetMs,
        defaultModelChanged: Number((await defaultModel()) !== usersDefault),
      };
      model.requests.length = 0;
    }
  } finally {
    await cli.close();
    await Promise.all([dsh.stop(), model.stop()]);
  }
}
