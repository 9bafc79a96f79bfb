import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import {
  REMINDER as draft,
  startLocalEngine,
  type LocalEngine,
} from '../../../e2e/rig/local-engine';
import { startEngine } from '../engine';
import { Database } from './database';

let belfry: LocalEngine;
beforeEach(async () => void (belfry = await startLocalEngine()));
afterEach(async () => {
  vi.restoreAllMocks();
  await belfry.stop();
});

const file = (name: string) => join(belfry.home, name);
const saved = () => readFileSync(file('tasks.json'), 'utf8');
const names = () => belfry.engine.tasks.all().map(({ name }) => name);

test('an occurrence that cannot be claimed is reported, and runs once there is room', async () => {
  const reads = vi.spyOn(Database.prototype, 'get');
  const { id } = await belfry.add('Tea. '.repeat(10_000), {
    rule: { kind: 'delay', seconds: 1 },
  });
  const { connection } = reads.mock.contexts[0] as Database;
  connection.exec('PRAGMA max_page_count = 1');
  await vi.waitFor(
    () => expect(belfry.engine.notices.all()).toMatchObject([{ kind: 'storage' }]),
    20_000,
  );
  expect((await belfry.call('runs.list', {})).items).toEqual([]);

  connection.exec('PRAGMA max_page_count = 1000000');
  belfry.engine.tick();
  await vi.waitFor(async () =>
    expect((await belfry.call('runs.list', { taskId: id })).items).toMatchObject([
      { state: 'done' },
    ]),
  );
  expect(belfry.engine.notices.all()).toEqual([]);
});

describe('opening a data folder', () => {
  test.each([
    ['truncated', () => truncateSync(file('tasks.json'), 40)],
    ['emptied', () => truncateSync(file('tasks.json'))],
    [
      'saved in Latin-1',
      () => writeFileSync(file('tasks.json'), saved().replace('Kept.', 'Café.'), 'latin1'),
    ],
    ['null', () => writeFileSync(file('tasks.json'), 'null')],
    ['of the wrong shape', () => writeFileSync(file('tasks.json'), '{"version":1,"tasks":[{}]}')],
  ])('a store that is %s is kept aside and restored, and the user is told', async (_, damage) => {
    await belfry.add('Kept.', { name: 'Kept' });
    await belfry.restart(damage);
    await belfry.call('tasks.create', draft);
    expect(names()).toEqual(['Kept', 'Tea']);
    expect(
      readdirSync(belfry.home).filter((name) => name.startsWith('tasks.json.damaged-')),
    ).toHaveLength(1);
    expect(belfry.engine.notices.all()).toMatchObject([{ kind: 'storage' }]);
  });

  test('a store saved by an editor, with a byte order mark and CRLF, opens as it is', async () => {
    await belfry.add('Kept.', { name: 'Kept' });
    const pretty = JSON.stringify(JSON.parse(saved()), null, 2);
    await belfry.restart(() =>
      writeFileSync(file('tasks.json'), `\ufeff${pretty.replaceAll('\n', '\r\n')}`),
    );
    expect([names(), belfry.engine.notices.all()]).toEqual([['Kept'], []]);
  });

  test.each([
    [
      'tasks.json',
      /newer Belfry/,
      () => writeFileSync(file('tasks.json'), '{"version":99,"jobs":[]}'),
    ],
    ['settings.json', /newer Belfry/, () => writeFileSync(file('settings.json'), '{"version":99}')],
    [
      'tasks.json',
      /no usable copy/,
      () => ['tasks.json', 'tasks.copy.json'].forEach((name) => writeFileSync(file(name), '{')),
    ],
    [
      'ledger.sqlite',
      /newer Belfry/,
      () => {
        const ledger = new DatabaseSync(file('ledger.sqlite'));
        ledger.exec('PRAGMA user_version = 99');
        ledger.close();
      },
    ],
  ])('%s is refused with %s, and left untouched', async (name, message, spoil) => {
    await belfry.engine.stop();
    spoil();
    const before = readFileSync(file(name));
    await expect(belfry.restart()).rejects.toThrow(message);
    expect(readFileSync(file(name))).toEqual(before);
  });

  test.each([
    ['damaged', () => writeFileSync(file('ledger.sqlite'), 'not a database at all'.repeat(100))],
    ['deleted', () => rmSync(file('ledger.sqlite'))],
    ['emptied', () => truncateSync(file('ledger.sqlite'))],
  ])(
    'a ledger that is %s is told of once, and what it may have seen does not run again',
    async (_, lose) => {
      const { id } = await belfry.add('Once.', { rule: { kind: 'delay', seconds: 1 } });
      await vi.waitFor(
        async () => expect((await belfry.call('tasks.get', { id })).status).toBe('ended'),
        20_000,
      );
      await belfry.restart(lose);
      await belfry.run('Another.');
      await belfry.restart();
      expect((await belfry.call('runs.list', { taskId: id })).items).toMatchObject([
        { state: 'missed', reason: 'records-lost', deliveredAt: null },
      ]);
      expect((await belfry.call('tasks.get', { id })).status).toBe('ended');
      expect(belfry.engine.notices.all()).toMatchObject([{ kind: 'storage' }]);
    },
  );

  test('a second engine is refused, and the first is unharmed', async () => {
    await expect(startEngine({ home: belfry.home, env: {} })).rejects.toThrow('already running');
    expect(await belfry.run('Still here.')).toMatchObject({ state: 'done' });
  });
});

test('a fault with nobody to answer to is a notice, once however often it recurs', async () => {
  belfry.engine.events.on('tasks-saved', () => JSON.parse('zq-private-words'));
  await belfry.add('One.');
  await belfry.add('Two.');
  expect(belfry.engine.notices.all()).toMatchObject([{ title: { en: 'Belfry ran into a fault' } }]);
  expect(readFileSync(file('belfry.log'), 'utf8')).toContain('in a listener: SyntaxError');
});

test('records are found by words in any script, by state and by page', async () => {
  for (const words of ['检查依赖更新', 'Dependency "review" OR not', 'Ünïcode café'])
    await belfry.run(words);
  const found = async (search: string) =>
    (await belfry.call('runs.list', { search })).items.map(({ answer }) => answer);
  expect(await found('依赖')).toEqual(['检查依赖更新']);
  expect(await found('赖依')).toEqual([]);
  expect(await found('ＤＥＰＥＮ "rev')).toEqual(['Dependency "review" OR not']);
  expect(await found('cafe')).toEqual(['Ünïcode café']);

  const first = await belfry.call('runs.browse', { states: ['done', 'failed'], limit: 2 });
  const second = await belfry.call('runs.browse', {
    search: 'task',
    cursor: first.next!,
    limit: 2,
  });
  expect([...first.items, ...second.items].map(({ excerpt }) => excerpt?.[0])).toEqual([
    'Ü',
    'D',
    '检',
  ]);
  expect(second.next).toBeNull();
});
