import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { startLocalEngine, type LocalEngine } from '../../../../e2e/rig/local-engine';
import { TEST_KEYS } from '../../../../e2e/rig/secret-key';
import { openStores } from '../stores';
import { pack, unpack } from './archive';
import { backUp as backUpWith } from './backup';
import { restore as restoreWith, type Restored } from './restore';

const backUp = (home: string, to: string) => backUpWith(home, to, TEST_KEYS);
const restore = (home: string, from: string) => restoreWith(home, from, TEST_KEYS);

let belfry: LocalEngine;
let scratch: string;
let file: string;
beforeEach(async () => {
  belfry = await startLocalEngine();
  scratch = mkdtempSync(join(tmpdir(), 'belfry-backups-'));
  file = join(scratch, '备份 1.tar.gz');
  await belfry.run('Before.', { name: 'Before' });
  belfry.engine.secrets.set('key', 'old');
  await backUp(belfry.home, file);
  await belfry.run('After.', { name: 'After' });
  belfry.engine.secrets.set('key', 'new');
  await belfry.call('settings.update', { historyDays: 5 });
});
afterEach(async () => {
  await belfry.stop();
  rmSync(scratch, { recursive: true });
});

const BACKED_UP = { tasks: ['Before'], runs: ['Before.'], key: 'old', days: 90, notices: [] };
const LATEST = {
  tasks: ['Before', 'After'],
  runs: ['After.', 'Before.'],
  key: 'new',
  days: 5,
  notices: [],
};

function contentOf(home: string) {
  const { tasks, ledger, secrets, settings, notices, close } = openStores(home, TEST_KEYS);
  const content = {
    tasks: tasks.all().map(({ name }) => name),
    runs: ledger.runs.page({ limit: 10 }).items.map(({ excerpt }) => excerpt),
    key: secrets.get('key'),
    days: settings.current.historyDays,
    notices: notices.all(),
  };
  close();
  return content;
}

/** Changes what is inside the backup, and leaves it a sound archive. */
async function repack(change: (folder: string) => void, links: [string, string][] = []) {
  const folder = mkdtempSync(join(scratch, 'inside-'));
  const { takenAt } = await unpack(file, folder);
  for (const path of [file, join(folder, 'belfry-backup.json')]) rmSync(path);
  change(folder);
  await pack(folder, { takenAt, links }, file);
}

test('a backup of a running engine comes back, and what it replaces is kept whole', async () => {
  expect(belfry.engine.provenance.restored).toBeNull();
  let restored!: Restored;
  await belfry.restart(async () => {
    restored = await restore(belfry.home, file);
    expect(contentOf(belfry.home)).toEqual(BACKED_UP);
  });
  expect(contentOf(restored.previous!)).toEqual(LATEST);
  expect(belfry.engine.provenance.restored?.takenAt).toBe(Date.parse(restored.takenAt));
});

test('a backup of a stopped engine replaces the last, and fills a new folder', async () => {
  await belfry.engine.stop();
  await backUp(belfry.home, file);
  expect(readdirSync(scratch)).toEqual(['备份 1.tar.gz']);
  expect(await restore(join(scratch, 'new'), file)).toMatchObject({ tasks: 2, previous: null });
  expect(contentOf(join(scratch, 'new'))).toEqual(LATEST);
});

test('a backup replaces no other kind of file', async () => {
  await expect(backUp(belfry.home, join(belfry.home, 'tasks.json'))).rejects.toThrow(
    'not a backup',
  );
  await expect(backUp(belfry.home, scratch)).rejects.toThrow('not a backup');
  await expect(backUp(belfry.home, join(scratch, 'a', 'b'))).rejects.toThrow('no folder');
  await expect(backUp(scratch, file)).rejects.toThrow('nothing to back up');
  await belfry.engine.stop();
  expect(contentOf(belfry.home)).toEqual(LATEST);
});

test('a running engine is not restored over', async () => {
  await expect(restore(belfry.home, file)).rejects.toThrow('already running');
  await belfry.engine.stop();
  expect(contentOf(belfry.home)).toEqual(LATEST);
});

const flip = (at: number) => () => {
  const bytes = readFileSync(file);
  bytes[bytes.length + at]! ^= 1;
  writeFileSync(file, bytes);
};

test.each<[string, string, () => unknown]>([
  ['missing', 'no file', () => rmSync(file)],
  ['empty', 'not written by', () => writeFileSync(file, '')],
  ['an export', 'belfry import', () => writeFileSync(file, '{"format":"belfry-tasks"}')],
  ['cut short', 'damaged', () => writeFileSync(file, readFileSync(file).subarray(0, -4))],
  ['wrong in one bit', 'damaged|not written by', flip(-400)],
  ['wrong in its checksum', 'damaged|not written by', flip(-6)],
  ['without a ledger', 'damaged', () => repack((inside) => rmSync(join(inside, 'ledger.sqlite')))],
  ['linking out of its folder', 'damaged', () => repack(() => {}, [['../link', 'anywhere']])],
  [
    'from a newer Belfry',
    'newer Belfry',
    () => repack((inside) => writeFileSync(join(inside, 'tasks.json'), '{"version":99}')),
  ],
])('a backup that is %s is refused, and nothing changes', async (_, message, spoil) => {
  await belfry.engine.stop();
  await spoil();
  const before = readdirSync(belfry.home);
  await expect(restore(belfry.home, file)).rejects.toThrow(new RegExp(message));
  expect(readdirSync(belfry.home)).toEqual(before);
  expect(contentOf(belfry.home)).toEqual(LATEST);
});

test('a restore that is cut short after any move is finished by the next start', async () => {
  await belfry.engine.stop();
  const unpacked = join(belfry.home, 'restore.ready');
  mkdirSync(unpacked);
  mkdirSync(join(belfry.home, 'restore.leaving'));
  await unpack(file, unpacked);
  const stores = (folder: string) =>
    readdirSync(folder).filter((name) => /^(tasks|settings|secrets|ledger)/.test(name));
  const moves = [
    ...stores(belfry.home).map((name) => [name, `restore.leaving/${name}`]),
    ['restore.ready', 'restore.arriving'],
    ...stores(unpacked).map((name) => [`restore.arriving/${name}`, name]),
  ];
  for (const [index, [from, to]] of moves.entries()) {
    renameSync(join(belfry.home, from!), join(belfry.home, to!));
    const home = join(scratch, String(index));
    cpSync(belfry.home, home, { recursive: true });
    expect(contentOf(home)).toEqual(BACKED_UP);
    const left = readdirSync(home).filter((name) => name.includes('restore'));
    expect(left.map((name) => contentOf(join(home, name)))).toEqual([LATEST]);
  }
  expect(moves.length).toBeGreaterThan(10);
});
