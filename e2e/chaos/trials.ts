/** Kills the engine, the host or both while runs begin or work, and gathers what the judge needs. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '../../shared/run';
import { createCli, type Cli, type Served } from '../rig/cli';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { seededRandom } from '../rig/seeded';
import { ANSWER_MS, createAgent, instructionOf, RUNAWAY_LIMIT, type Plot } from './agent';
import type { History } from './judge';

const PINNED = { provider: 'deepseek-official', model: 'deepseek-v4-pro', effort: null };
/** The tasks that fall due together in each trial. */
export const CAST: { plot: Plot; writes?: boolean; model?: typeof PINNED }[] = [
  { plot: 'plain' },
  { plot: 'plain', model: PINNED },
  { plot: 'plain', writes: true },
  { plot: 'subagent', model: PINNED },
  { plot: 'subagent', writes: true },
  { plot: 'fork' },
  { plot: 'goal' },
  { plot: 'job' },
  { plot: 'job', writes: true },
  { plot: 'runaway' },
];
/** An undisturbed trial makes a few more than this. */
const REQUESTS_PER_TRIAL = 42;
export const VICTIMS = ['engine', 'host', 'both'] as const;
const LEAD_MS = 4000;
const PATIENCE_MS = 90_000;
/** For work that wrongly goes on to show itself. The next trial listens for it too. */
const LISTEN_MS = 3 * ANSWER_MS;
/** After each restart, DSH takes longer to list its conversations the more it has. */
const TRIALS_PER_HOME = 6;

/** The kill comes this long after the model's nth request or, for 0, after the due time. */
interface Moment {
  request: number;
  afterMs: number;
}

export interface Trial extends Moment {
  victim: (typeof VICTIMS)[number];
  bridge: boolean;
  history: History;
}

function pickMoment(random: () => number): Moment {
  const kind = random();
  const between = (least: number, most: number) => Math.round(least + random() * (most - least));
  // Conversations are prepared 3.2 s ahead.
  if (kind < 0.1) return { request: 0, afterMs: between(-3200, -2500) };
  if (kind < 0.3) return { request: 0, afterMs: between(-50, 650) };
  // Counting requests finds the runs at work however slow the machine is.
  return { request: between(1, REQUESTS_PER_TRIAL), afterMs: between(0, ANSWER_MS + 50) };
}

export async function* trials(count: number, seed: number): AsyncGenerator<Trial> {
  const random = seededRandom(seed);
  for (let home = 0, left = count; left > 0; home++, left -= TRIALS_PER_HOME) {
    const moments = Array.from({ length: Math.min(left, TRIALS_PER_HOME) }, () =>
      pickMoment(random),
    );
    // One user in three has declined the bridge.
    yield* trialsOnOneHome(moments, home % 3 !== 1);
  }
}

async function* trialsOnOneHome(moments: Moment[], bridge: boolean): AsyncGenerator<Trial> {
  const { answer, exchanges } = createAgent();
  const model = await startScriptedModel({ answer });
  const dsh = await startRealHost({ model });
  const cli = createCli({ host: dsh });
  const defaultModel = async () => JSON.stringify((await dsh.defaultModel()).user ?? {});
  try {
    let engine = await cli.serve(...(bridge ? [] : ['--no-bridge']));
    await engine.call('settings.update', { maxConcurrentRuns: CAST.length });
    const usersDefault = await defaultModel();

    for (const [trial, moment] of moments.entries()) {
      const victim = VICTIMS[trial % VICTIMS.length]!;
      const dueAt = Date.now() + LEAD_MS;
      const tasks = [];
      for (const [index, { plot, writes = false, model = null }] of CAST.entries()) {
        const id = `${trial}-${index}`;
        const { id: taskId } = await engine.call('tasks.create', {
          name: `Trial ${trial}`,
          prompt: instructionOf(id, plot),
          rule: { kind: 'once', at: new Date(dueAt).toISOString() },
          // Writing runs that shared a folder would go one at a time.
          target: { kind: 'new', workspace: writes ? dsh.makeFolder() : dsh.workspace },
          permission: writes ? 'workspace-write' : 'read-only',
          model,
          ...(plot === 'goal' && { allowTools: ['goals'] }),
          ...(plot === 'runaway' && { tokensPerRun: RUNAWAY_LIMIT }),
        });
        tasks.push({ taskId, id, plot, writes });
      }
      const { pid } = await engine.call('status');
      const until = async (isSo: () => boolean | Promise<boolean>, everyMs: number) => {
        const giveUpAt = Date.now() + PATIENCE_MS;
        while (!(await isSo()) && Date.now() < giveUpAt) await sleep(everyMs);
      };

      await until(() => exchanges.length >= moment.request, 5);
      await sleep((exchanges[moment.request - 1]?.askedAt ?? dueAt) + moment.afterMs - Date.now());
      let hostDownAt;
      ({ engine, hostDownAt } = await killAndRestart(victim, { cli, dsh, engine, pid }));

      const read = (all = tasks) =>
        Promise.all(
          all.map(async ({ taskId, ...occurrence }) => {
            const records: Run[] = (await engine.call('runs.list', { taskId })).items;
            return { ...occurrence, records };
          }),
        );
      const haveEnded = ({ records }: { records: Run[] }) =>
        records.length > 0 && records.every((run) => run.finishedAt !== null);
      await until(async () => (await read()).every(haveEnded), 200);
      await sleep(LISTEN_MS);

      const history: History = {
        occurrences: await read(),
        logs: await logsSince(dsh, dueAt - LEAD_MS),
        defaultModelChanged: (await defaultModel()) !== usersDefault,
        exchanges: exchanges.splice(0),
        hostDownAt,
      };
      yield { ...moment, victim, bridge, history };
      model.requests.length = 0;
    }
  } finally {
    await cli.close();
    await Promise.all([dsh.stop(), model.stop()]);
  }
}

/** `pid` is the engine's own, asked for beforehand so that the kill comes at once. */
export async function killAndRestart(
  victim: Trial['victim'],
  { cli, dsh, engine, pid }: { cli: Cli; dsh: RealHost; engine: Served; pid: number },
) {
  if (victim !== 'host') process.kill(pid, 'SIGKILL');
  if (victim !== 'engine') await dsh.kill('SIGKILL');
  if (victim !== 'host') await engine.kill();
  // The model may yet have to read the last requests of a host that is dead.
  await sleep(50);
  const hostDownAt = victim === 'engine' ? null : Date.now();
  const [restarted] = await Promise.all([
    victim === 'host' ? engine : cli.serve(),
    victim !== 'engine' && dsh.restart(),
  ]);
  return { engine: restarted, hostDownAt };
}

export async function logsSince(dsh: RealHost, since: number): Promise<History['logs']> {
  const logs = [];
  for (const { sessionId, parentSessionId, origin, updatedAt } of await dsh.sessions()) {
    if (new Date(updatedAt).getTime() < since) continue;
    const events = await dsh.events(sessionId, parentSessionId);
    logs.push({ isSubagent: origin === 'subagent', events });
  }
  return logs;
}
