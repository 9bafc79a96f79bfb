/** How long many tasks take to apply, export and import, and what other calls wait meanwhile. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCli, type Served } from '../rig/cli';
import { elapsed, type Row } from './measure';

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

export const benchTransfer = async (): Promise<Row[]> => [
  ...(await benchCount(1_000)),
  ...(await benchCount(10_000)),
];
