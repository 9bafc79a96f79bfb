/** How long many tasks take to apply, export, import and claim, and what other calls wait meanwhile. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startEngine } from '../../electron/engine/engine';
import { newTask } from '../../electron/engine/tasks/revisions';
import { taskContentSchema } from '../../shared/task';
import { HOUR, SECOND, toIso } from '../../shared/time';
import { createCli, type Served } from '../rig/cli';
import { elapsed, type Row } from './measure';

const TOGETHER = 10_000;

const taskFile = (index: number, words: string) =>
  `---\nwhen: ${index % 60} ${index % 24} 1 7 *\nworkspace: ../project-${index % 20}\n---\n\n${words} in part ${index}.\n`;

/** The work runs in a process of its own, so that reading its answer delays no probe. */
async function beside(engine: Served, what: string, work: () => Promise<unknown>): Promise<Row[]> {
  let isDone = false;
  let longest = 0;
  const working = elapsed(work).finally(() => (isDone = true));
  while (!isDone) {
    longest = Math.max(longest, await elapsed(() => engine.call('settings.get')));
    await sleep(5);
  }
  return [
    { what, value: await working, unit: 'ms' },
    { what: '… the longest wait of another call', value: longest, unit: 'ms', target: '200 ms' },
  ];
}

async function benchCount(count: number): Promise<Row[]> {
  const [first, second] = [createCli(), createCli()];
  const [folder, exported] = [join(first.folder, 'tasks'), join(first.folder, 'tasks.json')];
  const write = (words: string) => {
    for (let index = 0; index < count; index++)
      writeFileSync(join(folder, `task-${index}.md`), taskFile(index, words));
  };
  const run = async (cli: typeof first, ...args: string[]) => {
    const { code, stdout, stderr } = await cli.run([...args, '--json']);
    if (code !== 0) throw new Error(stderr);
    return stdout;
  };
  try {
    mkdirSync(folder);
    for (let index = 0; index < 20; index++) mkdirSync(join(first.folder, `project-${index}`));
    const [from, to] = [await first.serve(), await second.serve()];
    const many = count.toLocaleString('en');
    // With a request id, as the window sends it.
    const request = (path: string) => JSON.stringify({ path, requestId: crypto.randomUUID() });
    const apply = () => run(first, 'call', 'files.apply', request(folder));
    const bringIn = () => run(second, 'call', 'import.apply', request(exported));
    write('Look for stale issues');
    const rows = await beside(from, `Apply ${many} new files`, apply);
    rows.push(...(await beside(from, 'Apply them again', apply)));
    write('Look for failed builds');
    rows.push(...(await beside(from, 'Apply them, all edited', apply)));
    const save = async () => writeFileSync(exported, await run(first, 'export'));
    rows.push(...(await beside(from, `Export ${many} tasks`, save)));
    rows.push(...(await beside(to, `Import ${many} tasks`, bringIn)));
    rows.push(...(await beside(to, 'Import them again', bringIn)));
    return rows;
  } finally {
    await Promise.all([first.close(), second.close()]);
  }
}

/** All fall due in one second. With no DSH, reminders end and the others wait. */
async function benchDueTogether(what: string, more: (home: string) => object): Promise<Row[]> {
  const cli = createCli();
  try {
    const filling = await startEngine({
      home: cli.home,
      env: { DSH_HOME: cli.home, BELFRY_DSH_URL: 'http://127.0.0.1:0' },
    });
    const now = Date.now();
    const dueAt = now + 15 * SECOND;
    const content = taskContentSchema.parse({
      name: 'Due',
      prompt: 'Look for stale issues.',
      rule: { kind: 'daily', time: toIso(dueAt).slice(11, 23), zone: 'UTC' },
      ...more(cli.folder),
    });
    filling.tasks.put(Array.from({ length: TOGETHER }, () => newTask(content, {}, now)));
    await filling.stop();
    const engine = await cli.serve();
    await sleep(dueAt - Date.now());
    return await beside(engine, `Claim 10,000 ${what} due together`, async () => {
      for (;;) {
        await sleep(500);
        const { counts, nextDueAt } = await engine.call('status');
        const { items } = await engine.call('runs.browse', { limit: 1 });
        if (
          (counts.open === 0 && Date.parse(nextDueAt) > dueAt) ||
          (counts.open === TOGETHER && items[0].reason !== 'queue')
        )
          return;
      }
    });
  } finally {
    await cli.close();
  }
}

export const benchTransfer = async (): Promise<Row[]> => [
  ...(await benchCount(1_000)),
  ...(await benchCount(10_000)),
  ...(await benchDueTogether('reminders', () => ({ target: { kind: 'notification' } }))),
  ...(await benchDueTogether('agent tasks', (workspace) => ({
    target: { kind: 'new', workspace },
  }))),
  ...(await benchDueTogether('finish-by tasks', (workspace) => ({
    target: { kind: 'new', workspace },
    timing: { mode: 'finish-by', time: toIso(Date.now() + 12 * HOUR).slice(11, 16) },
  }))),
];
