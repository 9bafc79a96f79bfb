import { appendFileSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { startEventKit } from '../../../../e2e/rig/events';
import { writeFiles } from '../../../../e2e/rig/repository';

const kit = await startEventKit();
afterAll(kit.stop);

const named = (input: string) => input.split('\n').slice(1);
/** A file's times come from a coarser clock than a task's. */
async function watch(glob: string, files: Record<string, string> = {}, on = kit) {
  const folder = on.folder();
  writeFiles(folder, files);
  await sleep(30);
  const id = await on.add(`on files ${glob}`, folder);
  await sleep(30);
  return { folder, id, until: async (last: string) => (await on.inputsUntil(id, last)).map(named) };
}

describe.concurrent('on files', { timeout: 90_000 }, () => {
  test('names what was added or changed, and nothing else', async () => {
    const before = { 'inbox/old.txt': '1', 'inbox/edited.txt': '1', 'inbox/gone.txt': '1' };
    const { folder, until } = await watch('inbox/*.txt', before);
    writeFiles(folder, { 'inbox/报告 (1).TXT': '', 'inbox/no.pdf': '', 'else/no.txt': '' });
    expect(await until('报告')).toEqual([['added inbox/报告 (1).TXT']]);
    rmSync(join(folder, 'inbox/gone.txt'));
    writeFiles(folder, { 'inbox/edited.txt': '22' });
    expect((await until('edited'))[1]).toEqual(['changed inbox/edited.txt']);
  });

  test('1,000 files in a new folder make one run', async () => {
    const { folder, until } = await watch('inbox/');
    const names = Array.from({ length: 1000 }, (_, index) => `inbox/deep/${1000 + index}.txt`);
    writeFiles(folder, Object.fromEntries(names.map((name) => [name, 'x'])));
    expect(await until('1999')).toEqual([names.map((name) => `added ${name}`)]);
  });

  test('waits until writing has stopped, and for a download to get its name', async () => {
    const { folder, until } = await watch('*');
    writeFiles(folder, { 'film.mp4.crdownload': 'x' });
    for (let chunk = 0; chunk < 25; chunk++) {
      appendFileSync(join(folder, 'slow.log'), 'x');
      await sleep(200);
    }
    renameSync(join(folder, 'film.mp4.crdownload'), join(folder, 'film.mp4'));
    expect(await until('film')).toEqual([['added film.mp4', 'added slow.log']]);
  });

  test('a name with a line break stays one name, and a linked folder is not entered', async () => {
    const { folder, until } = await watch('**');
    const elsewhere = kit.folder();
    writeFiles(elsewhere, { 'private.txt': '' });
    symlinkSync(elsewhere, join(folder, 'link'), 'junction');
    const odd = process.platform === 'win32' ? 'a b' : 'a\nadded b';
    writeFiles(folder, { [odd]: '', '.git/index': '', 'node_modules/x/y.js': '', 'z.txt': '' });
    const shown = process.platform === 'win32' ? odd : JSON.stringify(odd);
    expect(await until('z.txt')).toEqual([[`added ${shown}`, 'added z.txt']]);
  });

  test('what comes during a pause waits for its end', async () => {
    const { folder, id, until } = await watch('*.txt');
    await kit.local.call('tasks.pause', { id });
    writeFiles(folder, { 'a.txt': '' });
    await until('a.txt');
    const [run] = await kit.records(id);
    await kit.local.until(run!, 'waiting', 'paused');
    await kit.local.call('tasks.resume', { id });
    await kit.local.until(run!, 'waiting', 'host-unreachable');
  });

  test('a workspace that goes is reported, and watched again when it is back', async () => {
    const { folder, id, until } = await watch('*.txt');
    writeFiles(folder, { 'a.txt': '' });
    await until('a.txt');
    rmSync(folder, { recursive: true });
    const warnings = async () => (await kit.local.call('tasks.get', { id })).warnings;
    await vi.waitFor(async () => expect(await warnings()).toHaveLength(1), 20_000);
    mkdirSync(folder);
    writeFiles(folder, { 'b.txt': '' });
    expect(await until('b.txt')).toEqual([['added a.txt'], ['added b.txt']]);
    expect(await warnings()).toEqual([]);
  });

  test('finds at its start what came while it was off, and nothing twice', async () => {
    const own = await startEventKit();
    try {
      const { folder, until } = await watch('*.txt', { 'old.txt': '1', 'same.txt': '' }, own);
      writeFiles(folder, { 'first.txt': '' });
      await until('first');
      await own.local.restart(() => writeFiles(folder, { 'old.txt': '22', 'second.txt': '' }));
      expect(await until('second')).toEqual([
        ['added first.txt'],
        ['changed old.txt', 'added second.txt'],
      ]);
    } finally {
      await own.stop();
    }
  });
});
