import { afterAll, beforeAll, expect, test } from 'vitest';
import { startLocalEngine, type LocalEngine } from '../../../e2e/rig/local-engine';

let belfry: LocalEngine;
beforeAll(async () => void (belfry = await startLocalEngine()));
afterAll(() => belfry.stop());

test.each([
  ['daily 09:00', 'daily'],
  ['@reboot', 'reboot'],
  ['2020-01-01 09:00', 'once'],
  ['0 9 * *', 'once'],
  ['after gone', 'once'],
])('a test run of a draft due "%s" runs at once, as a %s task', async (text, kind) => {
  const run = await belfry.call('tasks.test', {
    name: 'Trial',
    prompt: 'Stretch.',
    rule: { kind: 'text', text, zone: 'Asia/Tokyo' },
    target: { kind: 'notification' },
  });
  await belfry.until(run, 'done');
  expect(belfry.engine.ledger.snapshots.of(run).rule).toMatchObject({ kind, zone: 'Asia/Tokyo' });
});
