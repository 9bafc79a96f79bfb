import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NO_COUNTS, sampleOverview, sampleRun } from '../../../e2e/rig/desktop-samples';
import { HOUR } from '../../../shared/time';
import { trayMessages } from '../messages';
import { quitWarning } from '../quit-warning';
import { trayIconFile, trayState } from './icon';
import { trayMenu } from './menu';

const NOW = Date.parse('2027-01-04T00:00:00Z');
const labels = (overview, language = 'en') =>
  trayMenu(overview, language, NOW).flatMap((item) => item.label ?? []);

const busy = sampleOverview({
  counts: { ...NO_COUNTS, active: 2, open: 2, unreadProblems: 1 },
  open: [
    sampleRun({ taskName: 'Deploy', state: 'needs-you' }),
    sampleRun({ taskName: 'Two\nlines', state: 'running' }),
  ],
  upcoming: [
    {
      taskId: 'a',
      name: 'Digest',
      dueAt: '2027-01-04T20:00:00.000Z',
      startsAt: '2027-01-05T01:00:00.000Z',
    },
    {
      taskId: 'b',
      name: 'x'.repeat(120),
      dueAt: '2027-02-01T01:00:00.000Z',
      startsAt: '2027-02-01T01:00:00.000Z',
    },
  ],
  latest: [sampleRun({ state: 'failed' })],
});

test('the menu shows what needs me, what runs, what is next and how things ended', () => {
  expect(labels(busy)).toEqual([
    ...['Open Belfry', 'Needs you', 'Deploy', '1 run to look into'],
    ...['Running', 'Two lines · Running'],
    ...['Next', 'Digest · Tue 09:00', `${'x'.repeat(39)}… · 2027-02-01 09:00`],
    ...['Latest results', 'Report · Failed'],
    ...['New task…', 'Remind me in', 'Pause all', 'Open DSH', 'Quit Belfry'],
  ]);
  expect(labels(busy, 'zh')).toContain('Digest · 周二 09:00');
});

test('the passing of time alone does not change it', () => {
  expect(trayMenu(busy, 'en', NOW + 20 * HOUR)).toEqual(trayMenu(busy, 'en', NOW));
});

test('it stays short however many runs are open', () => {
  const open = Array(50).fill(sampleRun({ state: 'running' }));
  expect(labels(sampleOverview({ open, counts: { ...NO_COUNTS, open: 900 } }))[7]).toBe(
    '895 more…',
  );
});

test.each([
  ['idle', {}],
  ['disconnected', { host: { state: 'unreachable' } }],
  ['paused', { paused: true, host: { state: 'unreachable' } }],
  ['running', { paused: true, open: [sampleRun({ state: 'running' })] }],
  ['attention', { open: busy.open }],
  ['attention', { counts: busy.counts }],
])('the icon shows %s', (state, overview) => {
  expect(trayState(sampleOverview(overview))).toBe(state);
});

test.each([
  ['darwin', /Template\.png$/],
  ['win32', /\.ico$/],
  ['linux', /^[a-z]+\.png$/],
])('%s has a file of its kind for each state', (platform, kind) => {
  for (const state of Object.keys(trayMessages.states)) {
    const file = trayIconFile(state, platform);
    expect(file).toMatch(kind);
    const withTwin = [file, file.replace('Template', 'Template@2x')];
    expect(withTwin.filter((name) => !existsSync(`build/icons/shipped/${name}`))).toEqual([]);
  }
});

test('quitting says what will not run, and asks nothing when nothing is lost', () => {
  expect(quitWarning(busy, false, 'en', NOW)).toMatch(
    /^2 tasks will not run.*\nTue 09:00 {2}Digest\n.*\n\n2 runs have not ended/,
  );
  expect(quitWarning(sampleOverview(), true, 'en', NOW)).toMatch(/not been saved/);
  expect(quitWarning(sampleOverview(), false, 'en', NOW)).toBeNull();
});
