/** Kills the engine, the host or both while events arrive, and counts where each event ends up. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '../../shared/run';
import { createCli } from '../rig/cli';
import { recordsOf } from '../rig/events';
import { startRealHost } from '../rig/real-host';
import { gitIn, makeRepository, writeFiles } from '../rig/repository';
import { startScriptedModel } from '../rig/scripted-model';
import { seededRandom } from '../rig/seeded';
import { killAndRestart, logsSince, VICTIMS } from './trials';

const ROUNDS = 8;
/** Two hooks, runs with input, files and commits. */
export const EVENTS_PER_TRIAL = 5 * ROUNDS;
/** The last files are claimed 3 seconds after the last round. */
const KILL_WITHIN_MS = 6000;
const PATIENCE_MS = 90_000;
const TRIALS_PER_HOME = 6;

export interface EventTrial {
  victim: (typeof VICTIMS)[number];
  afterMs: number;
  /** How often each event is in the inputs of Belfry's records, and in DSH's logs as a prompt. */
  events: { name: string; recorded: number; delivered: number }[];
  unfinished: Run[];
}

export async function* eventTrials(count: number, seed: number): AsyncGenerator<EventTrial> {
  const random = seededRandom(seed);
  for (let left = count; left > 0; left -= TRIALS_PER_HOME)
    yield* trialsOnOneHome(Math.min(left, TRIALS_PER_HOME), random);
}

async function* trialsOnOneHome(count: number, random: () => number): AsyncGenerator<EventTrial> {
  const model = await startScriptedModel();
  const dsh = await startRealHost({ model });
  const cli = createCli({ host: dsh });
  try {
    let engine = await cli.serve();
    for (let trial = 0; trial < count; trial++) {
      const victim = VICTIMS[trial % VICTIMS.length]!;
      const [afterMs, beganAt] = [Math.round(random() * KILL_WITHIN_MS), Date.now()];
      const workspace = makeRepository(dsh.makeFolder(), { 'README.md': '' });
      const add = async (text: string, overlap = 'skip'): Promise<string> => {
        const task = { name: text, prompt: '[[delay:300]]', rule: { kind: 'text', text }, overlap };
        return (await engine.call('tasks.create', { ...task, target: { kind: 'new', workspace } }))
          .id;
      };
      const [merging, queueing, asked] = [
        await add('manual'),
        await add('manual', 'queue'),
        await add('manual'),
      ];
      const ids = [
        merging,
        queueing,
        asked,
        await add('on files *.txt'),
        await add('on commit main'),
      ];
      const hookOf = async (id: string) => {
        const { url, token } = await engine.call('hooks.make', { id });
        return async (name: string) => {
          const headers = { authorization: `Bearer ${token}`, 'idempotency-key': name };
          const response = await fetch(url, { method: 'POST', headers, body: name });
          if (!response.ok) throw new Error(await response.text());
        };
      };
      const sources: Record<string, (name: string) => unknown> = {
        merged: await hookOf(merging),
        queued: await hookOf(queueing),
        input: (name) => engine.call('tasks.run', { id: asked, input: name, requestId: name }),
        file: (name) => writeFiles(workspace, { [`${name}.txt`]: '' }),
        commit: (name) => gitIn(workspace, 'commit', '--allow-empty', '-m', name),
      };
      const { pid } = await engine.call('status');

      const names: string[] = [];
      const sending = Object.entries(sources).map(async ([source, send]) => {
        for (let round = 0; round < ROUNDS; round++) {
          const name = `event-${trial}-${source}-${round}-end`;
          names.push(name);
          await sleep(random() * 600);
          // A sender that gets no answer asks again, with the same id.
          await until(async () =>
            Promise.try(send, name).then(
              () => true,
              () => false,
            ),
          );
        }
      });
      await sleep(afterMs);
      ({ engine } = await killAndRestart(victim, { cli, dsh, engine, pid }));
      await Promise.all(sending);

      const read = async () =>
        (await Promise.all(ids.map((id) => recordsOf(engine.call, id)))).flat();
      const inputsOf = (runs: Run[]) => runs.map(({ input }) => input).join('\n');
      await until(async () => {
        const runs = await read();
        return (
          runs.every((run) => run.finishedAt) && names.every((it) => inputsOf(runs).includes(it))
        );
      });
      // For a watch that would wrongly find something a second time.
      await sleep(4000);
      const runs = await read();
      const prompts = (await logsSince(dsh, beganAt))
        .flatMap(({ events }) => events.filter(({ type }) => type === 'user/message'))
        .map(({ data }) => JSON.stringify(data.content))
        .join();
      const events = names.map((name) => ({
        name,
        recorded: inputsOf(runs).split(name).length - 1,
        delivered: prompts.split(name).length - 1,
      }));
      yield { victim, afterMs, events, unfinished: runs.filter(({ state }) => state !== 'done') };
      await engine.call('tasks.bulk', { action: 'remove', ids });
      model.requests.length = 0;
    }
  } finally {
    await cli.close();
    await Promise.all([dsh.stop(), model.stop()]);
  }
}

async function until(isSo: () => Promise<boolean>): Promise<void> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  while (!(await isSo()) && Date.now() < giveUpAt) await sleep(200);
}

export const faultsOf = ({ events, unfinished }: EventTrial): string[] => [
  ...events
    .filter(({ recorded, delivered }) => recorded !== 1 || delivered !== 1)
    .map(({ name, recorded, delivered }) => `${name} recorded ${recorded}, delivered ${delivered}`),
  ...unfinished.map(
    ({ taskName, state, reason }) => `a run of "${taskName}" is ${state} (${reason})`,
  ),
];
