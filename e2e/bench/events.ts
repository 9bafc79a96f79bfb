/** A hook beside a client that does the same by hand, and what watching files costs. */
import { setTimeout as sleep } from 'node:timers/promises';
import { createCli } from '../rig/cli';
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
  const pid = String((await engine.call('status')).pid);
  const prepare = await byHand(dsh);
  const add = async (text: string, workspace: string): Promise<string> => {
    const task = { name: 'Bench', prompt: 'Hello.', rule: { kind: 'text', text } };
    return (await engine.call('tasks.create', { ...task, target: { kind: 'new', workspace } })).id;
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
  async function idleCpu() {
    // Garbage is collected for a while after work.
    await sleep(IDLE_MS);
    return cpuPercent(() => [pid], IDLE_MS);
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
    await medians(5, ...subjects);
    const [hook, floor] = await medians(31, ...subjects);

    const inbox = dsh.makeFolder();
    const dropped = await add('on files **/*.txt', inbox);
    await sleep(500);
    writeFiles(inbox, manyFiles(1000));
    await inputsUntil(engine.call, dropped, '/999.txt');
    await sleep(5000);
    const runs = (await inputsUntil(engine.call, dropped, '/0.txt')).length;
    await engine.call('tasks.remove', { id: dropped });

    const unwatched = { cpu: await idleCpu(), memory: megabytes([pid]) };
    const tree = dsh.makeFolder();
    writeFiles(tree, manyFiles(100_000));
    await sleep(100);
    const watching = await add('on files **/*.txt', tree);
    const firstMs = await elapsed(() => {
      writeFiles(tree, { 'first.txt': '' });
      return inputsUntil(engine.call, watching, 'first.txt');
    });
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
        value: await idleCpu(),
        baseline: unwatched.cpu,
        unit: '%',
        target: 'the same',
      },
      {
        what: 'Memory with that watch, beside no watch',
        value: megabytes([pid]),
        baseline: unwatched.memory,
        unit: 'MB',
      },
    ];
  } finally {
    await cli.close();
    await Promise.all([dsh.stop(), model.stop()]);
  }
}
