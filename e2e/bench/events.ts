/** A hook beside a client that does the same by hand, and what watching files costs. */
import { setTimeout as sleep } from 'node:timers/promises';
import { createCli, type Served } from '../rig/cli';
import { inputsUntil } from '../rig/events';
import { startRealHost } from '../rig/real-host';
import { writeFiles } from '../rig/repository';
import { startScriptedModel } from '../rig/scripted-model';
import { byHand } from './by-hand';
import { elapsed, medians, type Row } from './measure';
import { cpuPercent, megabytes } from './process-use';

const IDLE_MS = 30_000;

/** In folders of a hundred. */
const manyFiles = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`tree/${Math.floor(n / 100)}/${n}.txt`, 'x']),
  );

export async function benchEvents(): Promise<Row[]> {
  const model = await startScriptedModel();
  const dsh = await startRealHost({ model });
  const cli = createCli({ host: dsh });
  const engine = await cli.serve();
  const [watcher, twin] = [createCli({ host: dsh }), createCli({ host: dsh })];
  const prepare = await byHand(dsh);
  const add = async (text: string, workspace: string, to = engine): Promise<string> => {
    const task = { name: 'Bench', prompt: 'Hello.', rule: { kind: 'text', text } };
    return (await to.call('tasks.create', { ...task, target: { kind: 'new', workspace } })).id;
  };
  const toRequest = (begin: () => Promise<unknown>) => async () => {
    model.requests.length = 0;
    const began = performance.timeOrigin + performance.now();
    await begin();
    const { at } = await model.waitForRequest('Hello.');
    do await sleep(400);
    while ((await engine.call('status')).counts.open > 0);
    return at - began;
  };
  async function idleUse(served: Served) {
    const pid = String((await served.call('status')).pid);
    // Garbage is collected for a while after work.
    await sleep(IDLE_MS);
    return { cpu: await cpuPercent(() => [pid], IDLE_MS), memory: megabytes([pid]) };
  }
  async function runsForBurst() {
    const inbox = dsh.makeFolder();
    const id = await add('on files **/*.txt', inbox);
    await sleep(500);
    writeFiles(inbox, manyFiles(1000));
    await inputsUntil(engine.call, id, '/999.txt');
    await sleep(5000);
    return (await inputsUntil(engine.call, id, '/0.txt')).length;
  }

  try {
    const { url, token } = await engine.call('hooks.make', {
      id: await add('manual', dsh.workspace),
    });
    const request = {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: 'Failed.',
    };
    const subjects = [
      toRequest(async () => (await fetch(url, request)).text()),
      toRequest(async () => dsh.type(await prepare(), 'Hello.')),
    ];
    await medians(3, ...subjects);
    const [hook, floor] = await medians(21, ...subjects);

    const tree = dsh.makeFolder();
    writeFiles(tree, manyFiles(100_000));
    // Two engines side by side, each with one run behind it.
    const [watching, notWatching] = [await watcher.serve(), await twin.serve()];
    await notWatching.call('tasks.run', { id: await add('manual', dsh.workspace, notWatching) });
    const watchId = await add('on files **/*.txt', tree, watching);
    const firstMs = await elapsed(() => {
      writeFiles(tree, { 'first.txt': '' });
      return inputsUntil(watching.call, watchId, 'first.txt');
    });
    const [watched, unwatched, runs] = await Promise.all([
      idleUse(watching),
      idleUse(notWatching),
      runsForBurst(),
    ]);
    return [
      {
        what: "A hook's request to the model's, beside a conversation made and prompted by hand",
        value: hook!,
        baseline: floor,
        unit: 'ms',
        target: '1.15×',
      },
      { what: 'Runs for 1,000 files dropped at once', value: runs, unit: '', target: '1' },
      { what: 'From a new watch of 100,000 files to its first run', value: firstMs, unit: 'ms' },
      {
        what: 'Idle CPU with that watch, beside no watch',
        value: watched.cpu,
        baseline: unwatched.cpu,
        unit: '%',
        target: 'the same',
      },
      {
        what: 'Memory with that watch, beside no watch',
        value: watched.memory,
        baseline: unwatched.memory,
        unit: 'MB',
      },
    ];
  } finally {
    await Promise.all([cli, watcher, twin].map((each) => each.close()));
    await Promise.all([dsh.stop(), model.stop()]);
  }
}
