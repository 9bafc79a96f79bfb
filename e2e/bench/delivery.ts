/** From the due instant to the model's request, beside the floor and DSH's own scheduler. */
import { toIso } from '../../shared/time';
import { createCli } from '../rig/cli';
import { agentTask } from '../rig/drafts';
import { startScriptedModel } from '../rig/scripted-model';
import { makeUsersMachine } from '../rig/users-machine';
import { after, startContenders, type Contenders } from './contenders';
import { beside, medians, type Row } from './measure';

const ROUNDS = { one: 21, fifty: 5 };
/** A quarter of the time that Belfry allows DSH for starting. */
const STOPPED_LEAD_MS = 11_000;

export async function benchDelivery(): Promise<Row[]> {
  const race = await startContenders();
  const rows: Row[] = [];
  try {
    rows.push(await inNew(race, 1, ROUNDS.one), await reminders(race, 1, ROUNDS.one));
    rows.push(await inNew(race, 50, ROUNDS.fifty), await reminders(race, 50, ROUNDS.fifty));
  } finally {
    await race.stop();
  }
  return [...rows, await whileStopped()];
}

/** DSH 0.1 does half the work for a turn, so Belfry's own share weighs twice as much. */
export async function benchDeliveryOnOlderHost(): Promise<Row[]> {
  const race = await startContenders('0.1.0');
  try {
    return [await inNew(race, 1, ROUNDS.one), await inNew(race, 50, ROUNDS.fifty)];
  } finally {
    await race.stop();
  }
}

async function inNew(race: Contenders, count: number, rounds: number): Promise<Row> {
  const subjects = (size: number) => [
    () => race.belfryInNew(size),
    async () => race.floorIn(await race.conversations(size)),
  ];
  // A host's first turn loads its code.
  await medians(1, ...subjects(1));
  const what = `${count} due, in new conversations, beside the floor`;
  return beside(what, rounds, subjects(count), '1.1×');
}

/** Both use the same conversations, which have had a turn. */
async function reminders(race: Contenders, count: number, rounds: number): Promise<Row> {
  const ids = await race.conversations(count);
  await race.floorIn(ids);
  const what = `${count} due, in existing conversations, beside DSH's own scheduler`;
  return beside(what, rounds, [() => race.belfryIn(ids), () => race.dshSchedulerIn(ids)], '1×');
}

/** DSH's own scheduler has no figure here: it delivers nothing until somebody starts DSH. */
async function whileStopped(): Promise<Row> {
  const model = await startScriptedModel();
  const { env, belfryHome, dshHome, workspace, remove } = makeUsersMachine(model);
  const cli = createCli({
    home: belfryHome,
    // On an older Node, it would fetch Electron into the user's empty home.
    node: process.execPath,
    env: { ...env, DSH_HOME: dshHome, BELFRY_DSH_URL: undefined },
  });
  try {
    const engine = await cli.serve();
    await engine.call('settings.update', { startHost: 'yes' });
    const dueAt = after(STOPPED_LEAD_MS);
    const rule = { kind: 'once', at: toIso(dueAt) };
    await engine.call('tasks.create', { ...agentTask('Bench', 'Hello.', workspace), rule });
    const { at } = await model.waitForRequest('Hello.', dueAt - Date.now() + 60_000);
    await engine.kill('SIGTERM');
    return { what: '1 due while DSH is stopped', value: at - dueAt, unit: 'ms', target: '1 s' };
  } finally {
    await cli.close();
    await model.stop();
    remove();
  }
}
