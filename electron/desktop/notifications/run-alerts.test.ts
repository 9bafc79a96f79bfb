import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { followRuns } from './run-alerts';

test.each([
  ['win32', [['run:1', 'progress']]],
  ['darwin', [['run:1', 'progress']]],
  ['linux', []],
])('on %s, a start takes over what was said of a run that still goes', (platform, told) => {
  const run = { id: '1', taskName: 'Slow', state: 'running', work: [], notes: [], requests: [] };
  const task = { notify: 'all', target: { kind: 'new' } };
  const engine = {
    events: new EventEmitter(),
    settings: { current: {} },
    jobs: { define() {} },
    openRuns: { all: () => [{ run, task }], onEnded() {} },
  };
  const tell = vi.fn();
  followRuns(engine, { tell }, platform);
  expect(tell.mock.calls.map(([{ key, tone }]) => [key, tone])).toEqual(told);
});
