// What people do to the data folder between two starts.
import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
beforeEach(async () => {
  machine = new Machine('2027-03-01T08:00:00Z');
  machine.dsh.failureRate = 0;
  await machine.boot();
  await machine.wait(100);
});
afterEach(() => machine.dispose());

const file = (name: string) => join(machine.home, name);
const notices = () => machine.engine.notices.all().map(({ title, body }) => title.en + body.en);
const names = () => machine.engine.tasks.all().map(({ name }) => name);

function rewrite(change: (text: string) => string, name = 'tasks.json') {
  writeFileSync(file(name), change(readFileSync(file(name), 'utf8')));
  utimesSync(file(name), new Date(), new Date());
}

/** Edits the file while Belfry is stopped, and starts it again. */
async function edit(change: (text: string) => string, ...files: string[]) {
  await machine.quit();
  for (const name of files.length > 0 ? files : [undefined]) rewrite(change, name);
  await machine.wait(SECOND);
}
const replacing = (from: string, to: string) => (text: string) => text.replace(from, to);
const withTasks = (change: (tasks: Record<string, unknown>[]) => object[]) => (text: string) => {
  const stored = JSON.parse(text);
  return JSON.stringify({ ...stored, tasks: change(stored.tasks) }, null, 2);
};

describe('a bad task', () => {
  test.each([
    ['rule.zone', 'Asia/Tokyo', 'Asia/Beijing'],
    ['rule.zone', 'Asia/Tokyo', 'CST'],
    ['rule.expression', '0 18 * * *', '0 25 * * *'],
    ['retries', '"retries":0', '"retries":"three"'],
    ['title', '"title":null', '"title":"{{nonsense}}"'],
  ])(
    'with a wrong %s is set aside while the rest run, until it is mended',
    async (field, good, bad) => {
      const spoilt = await machine.add('0 18 * * *', { name: 'Spoilt' }, 'Asia/Tokyo');
      const other = await machine.add('daily 09:00', { name: 'Other' });
      await edit((text) => text.replace(good, bad).replace('"Other"', '"Renamed"'));
      await machine.add('in 30d', { name: 'Added' });
      await edit(String);
      await machine.wait(2 * HOUR);

      expect(names()).toEqual(['Renamed', 'Added']);
      expect(machine.told(other.id)).toEqual(['03-01T09:00 done  1']);
      expect(notices()).toEqual([expect.stringMatching(`“Spoilt” is set aside.*${field}: `)]);

      await edit(replacing(bad, good));
      await machine.wait(MINUTE);
      expect(machine.told(spoilt.id)).toEqual(['03-01T09:00 done app-not-running 1']);
      expect(notices()).toEqual([]);
    },
  );

  test('that is in the copy too is set aside all the same', async () => {
    await machine.add('daily 09:00', { name: 'Spoilt' }, 'Asia/Tokyo');
    await machine.add('daily 09:00', { name: 'Other' });
    await edit(replacing('Asia/Tokyo', 'Asia/Beijing'), 'tasks.json', 'tasks.copy.json');
    expect([names(), notices()]).toEqual([['Other'], [expect.stringContaining('rule.zone')]]);
  });

  test('that fails only when it is claimed stops no other, and is not lost', async () => {
    const [faulty, other] = [await machine.add('daily 09:00'), await machine.add('0 9 * * *')];
    const { snapshots } = machine.engine.ledger;
    const put = snapshots.put.bind(snapshots);
    vi.spyOn(snapshots, 'put').mockImplementation((task) => {
      if (task.id === faulty.id) throw new TypeError('a bug');
      put(task);
    });
    await machine.wait(2 * HOUR);
    expect([machine.told(faulty.id), machine.told(other.id)]).toEqual([
      [],
      ['03-01T09:00 done  1'],
    ]);
    expect(notices()).toEqual([expect.stringContaining('“daily 09:00” is set aside')]);

    await machine.call('tasks.pause', { id: other.id });
    await machine.quit();
    await machine.wait(MINUTE);
    expect(machine.told(faulty.id)).toEqual(['03-01T09:00 done app-not-running 1']);
  });
});

describe('an edit by hand', () => {
  test.each([[['tasks.json']], [['tasks.json', 'tasks.copy.json']]])(
    'of a rule, in %j, holds from then on',
    async (files) => {
      const { id } = await machine.add('0 9 1 * *');
      await machine.wait(2 * HOUR);
      await edit(replacing('"expression":"0 9 1 * *"', '"expression":"0 9 * * *"'), ...files);
      expect((await machine.call('tasks.get', { id })).nextDueAt).toBe('2027-03-02T09:00:00.000Z');
      await machine.wait(DAY);
      expect(machine.told()).toEqual(['03-01T09:00 done  1', '03-02T09:00 done  1']);
    },
  );

  test('leaves the old rule to account for the time before it, and the new for the time after', async () => {
    const { id } = await machine.add('daily 09:00');
    await machine.wait(2 * HOUR);
    await machine.quit();
    machine.jump(3 * DAY);
    rewrite(replacing('"time":"09:00"', '"time":"7:30"'));
    machine.jump(3 * DAY);
    await machine.wait(MINUTE);
    expect(machine.told()).toEqual([
      '03-01T09:00 done  1',
      '03-04T09:00 missed app-not-running 3',
      '03-06T07:30 missed app-not-running 2',
      '03-07T07:30 done app-not-running 1',
    ]);
    expect(machine.engine.tasks.get(id)).toMatchObject({ revision: 2, rule: { time: '07:30' } });
  });

  test('is a new revision, so earlier runs keep the instruction that they had', async () => {
    await machine.add('daily 09:00');
    await machine.wait(2 * HOUR);
    await edit(replacing('"Work."', '"Rest."'));
    await machine.wait(DAY);
    const prompts = machine.runs().map((run) => machine.engine.ledger.snapshots.of(run).prompt);
    expect(prompts).toEqual(['Work.', 'Rest.']);
  });

  test('may give a moment with an offset', async () => {
    await machine.add('2027-03-05T09:00:00Z');
    await edit(replacing('2027-03-05T09:00:00.000Z', '2027-03-02T17:00:00+08:00'));
    await machine.wait(2 * DAY);
    expect(machine.runs()).toMatchObject([{ state: 'done', dueAt: '2027-03-02T09:00:00.000Z' }]);
  });

  test('that ends a pause catches nothing up', async () => {
    await machine.call('tasks.pause', { id: (await machine.add('daily 09:00')).id });
    await machine.wait(2 * DAY);
    await edit(replacing('"resumed-by-hand"', 'null'));
    await machine.wait(2 * HOUR);
    expect(machine.told()).toEqual(['03-03T09:00 done  1']);
  });

  test('that pastes a task loses neither, and the new one starts from the edit', async () => {
    const { id } = await machine.add('daily 09:00', { name: 'First' });
    await machine.wait(2 * DAY);
    await edit(withTasks(([task]) => [{ ...task, name: 'Second' }, task!]));
    await machine.call('tasks.update', { id, prompt: 'Rest.' });
    expect([names(), notices()]).toEqual([['First'], [expect.stringMatching('Second.*same id')]]);

    await edit(withTasks(([first, second]) => [first!, { ...second, id: 'second' }]));
    await machine.wait(2 * HOUR);
    expect([machine.told('second'), notices()]).toEqual([['03-03T09:00 done  1'], []]);
  });

  test('may add a task with no more than it needs', async () => {
    await machine.add('in 30d');
    const rule = { kind: 'text', text: 'daily 9:00', zone: 'utc' };
    const added = {
      id: 'tea',
      name: 'Tea',
      prompt: 'Tea.',
      rule,
      target: { kind: 'notification' },
    };
    await edit(withTasks((tasks) => [...tasks, added]));
    await machine.wait(2 * HOUR);
    expect(machine.told('tea')).toEqual(['03-01T09:00 done  1']);
  });

  test('of the settings keeps all but a bad value, which is named', async () => {
    await machine.call('settings.update', { historyDays: 30 });
    await edit(
      (text) => text.replace('"historyDays":30', '"historyDays":-1').replace(':200,', ':7,'),
      'settings.json',
    );
    expect(machine.engine.settings.current).toMatchObject({ historyDays: 30, historyRuns: 7 });
    expect(notices()).toEqual([expect.stringContaining('historyDays')]);
  });

  test('under a running engine is kept when Belfry has to save', async () => {
    await machine.add('daily 09:00');
    rewrite(replacing('"Work."', '"Work harder."'));
    await machine.add('in 30d');
    const [kept = ''] = readdirSync(machine.home).filter((name) => name.includes('.edited-'));
    expect(readFileSync(file(kept), 'utf8')).toContain('Work harder.');
    expect(notices()).toEqual([expect.stringContaining(kept)]);
  });
});

test('without its ledger nothing runs twice, and what may have been due has a record', async () => {
  const boot = await machine.add('@reboot');
  const old = await machine.add('in 1h');
  const recent = await machine.add('in 20d');
  const coming = await machine.add('in 22d');
  await machine.quit();
  machine.jump(19 * DAY);
  machine.bootedAt = Date.now() - 30 * SECOND;
  await machine.wait(MINUTE);
  expect(machine.dsh.modelSaw).toHaveLength(2);

  await machine.quit();
  rmSync(file('ledger.sqlite'));
  machine.jump(2 * DAY);
  await machine.wait(DAY + HOUR);
  expect([boot, old, recent, coming].flatMap(({ id }) => machine.told(id))).toEqual([
    '03-20T07:59 missed records-lost 1',
    '03-01T09:00 skipped records-lost 1',
    '03-21T08:00 missed records-lost 1',
    '03-23T08:00 done  1',
  ]);
  expect(machine.dsh.modelSaw).toHaveLength(3);
  expect(notices()).toEqual([expect.stringContaining('The records are gone')]);
});
