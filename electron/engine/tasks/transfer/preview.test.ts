import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fixture, importFiles, notes, options, store } from '../../../../e2e/rig/import-files';
import { LIMITS } from '../../../../shared/limits';
import { previewImport } from './preview';

const { folder, saved, preview } = importFiles();

describe("Belfry's export", () => {
  const task = (id, more) => ({
    id,
    name: id,
    prompt: 'Work.',
    rule: { kind: 'daily', time: '09:00' },
    target: { kind: 'new', workspace: folder },
    ...more,
  });
  const read = (...tasks) => preview({ format: 'belfry-tasks', version: 1, tasks });

  test('shows a command before it can run', async () => {
    const [imported] = (await read(task('a', { check: { command: 'make fetch' } }))).tasks;
    expect(imported.status).toBe('paused');
    expect(notes(imported)).toContain('make fetch');
  });

  test('unknown keys change nothing, at any depth', async () => {
    const odd = {
      x: 1,
      rule: { kind: 'daily', time: '09:00', x: 1 },
      timing: { mode: 'on-time', x: 1 },
    };
    expect(await read(task('a', odd))).toEqual(await read(task('a', {})));
  });

  test('a loop of tasks is broken', async () => {
    const after = (id, taskId) => task(id, { rule: { kind: 'after-task', taskId } });
    const { tasks, rejected } = await read(after('c', 'a'), after('a', 'b'), after('b', 'a'));
    expect(rejected.map(({ id }) => id)).toEqual(['a']);
    expect(tasks.map(notes)).toEqual(Array(2).fill(expect.stringContaining('nothing starts it')));
  });
});

describe('a file is refused', () => {
  const whole = readFileSync(fixture('dsh-automation', 'dsh_automation.json'), 'utf8');

  test.each([
    ['empty', '', 'empty'],
    ['cut short', whole.slice(0, 900), 'damaged'],
    ['under a comment', `// Mine\n${whole}`, 'not valid JSON'],
    ['in Latin-1', Buffer.from(whole.replace('Weekly', 'Café'), 'latin1'), 'UTF-8'],
    ['a task file', '---\nwhen: manual\n---\nHello', 'belfry apply'],
    ['null', 'null', 'not a store'],
    ['of another scheduler', { automations: [] }, 'RFC 5545'],
    ['without its table', { unit: { name: 'schedule' }, tables: {} }, '"tasks"'],
    ['from a newer Belfry', { format: 'belfry-tasks', version: 2 }, 'newer'],
    ['with too many entries', store('schedule', 'tasks', Array(LIMITS.tasks + 1).fill(0)), '10000'],
  ])('when it is %s', async (_, content, words) => {
    await expect(preview(content)).rejects.toThrow(words);
  });

  test.each([
    ['a crontab', '0 9 * * * make report\n'],
    ['TOML', '[automation]\nname = "Digest"\nrrule = "FREQ=DAILY"\n'],
    ['JSON lines', '{"task": 1}\n{"task": 2}\n'],
    ['JSON with comments', '{\n  // mine\n  "jobs": [],\n}'],
    ['SQLite', Buffer.from('SQLite format 3\0\x10\xff\x80', 'latin1')],
    ["another plugin's store of the same name", store('schedule', 'jobs', [{}])],
  ])('and not called damaged, when it is %s', async (_, content) => {
    await expect(preview(content)).rejects.toThrow(
      /^(?!.*damaged).*not (a store|the one) that Belfry/,
    );
  });

  test('when it is too large, missing, or a folder of something else', async () => {
    const large = saved('', 'other/large.txt');
    truncateSync(large, LIMITS.importBytes + 1);
    await expect(previewImport(large, options)).rejects.toThrow('50 MiB');
    await expect(previewImport(join(folder, 'gone'), options)).rejects.toThrow('no file');
    await expect(previewImport(fixture('dsh-automation'), options)).rejects.toThrow(
      'choose its file',
    );
  });
});
