import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startLocalEngine } from '../../../../e2e/rig/local-engine';

test('a task that is set aside is one error that names the field, until it is mended', async () => {
  const belfry = await startLocalEngine();
  onTestFinished(belfry.stop);
  await belfry.add('Tea.', {
    name: 'Tea',
    rule: { kind: 'text', text: 'daily 16:00', zone: 'Asia/Tokyo' },
  });
  const file = join(belfry.home, 'tasks.json');
  async function findingsAfterEdit(from: string, to: string) {
    await belfry.restart(() => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to)));
    // Dismissing a notice mends nothing.
    const shown = await aboutTasks();
    for (const { id } of belfry.engine.notices.all()) await belfry.call('notices.dismiss', { id });
    expect(await aboutTasks()).toEqual(shown);
    return shown;
  }
  const aboutTasks = async () =>
    (await belfry.call('doctor', {})).findings.filter(({ id }) => /^tasks$|set-aside/.test(id));

  expect(await findingsAfterEdit('Asia/Tokyo', 'Asia/Beijing')).toMatchObject([
    {
      level: 'error',
      message: { en: expect.stringContaining('Tea') },
      advice: { en: expect.stringContaining('rule.zone') },
    },
  ]);
  expect(await findingsAfterEdit('Asia/Beijing', 'Asia/Shanghai')).toMatchObject([
    { id: 'tasks', level: 'ok' },
  ]);
});
