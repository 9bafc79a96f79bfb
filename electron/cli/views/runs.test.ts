import { expect, test, vi } from 'vitest';
import type { Run } from '../../../shared/run';
import { BLANK_RUN } from '../../engine/store/run-rows';

const RUN = {
  ...BLANK_RUN,
  id: 'r',
  taskId: 't',
  taskName: 'Audit',
  dueAt: '2027-01-02T09:00:00.000Z',
  trigger: 'manual',
  state: 'running',
  waitingFor: 'subagent',
  permission: 'read-only',
  notes: ['outage-passed'],
  work: [
    { kind: 'subagent', label: 'Read\nit \u001b[31m', depth: 1, state: 'running', tokens: 1200 },
    { kind: 'subagent', label: 'Sums', depth: 2, state: 'done', tokens: 300 },
    { kind: 'job', label: 'npm run dev', depth: 1, state: 'stopped', tokens: null },
  ],
} as Run;

async function detailsIn(locale: string, change: Partial<Run> = {}) {
  vi.resetModules();
  vi.stubEnv('LC_ALL', locale);
  const { runDetails } = await import('./runs');
  vi.unstubAllEnvs();
  return runDetails({ ...RUN, ...change });
}

test('a record shows its work by depth, and a label stays text on one line', async () => {
  const details = await detailsIn('en_US');
  expect(details).toMatch(/Running: Waiting for a subagent.*failed for a while.*Read-only/s);
  expect(details.split('\n').slice(-3)).toEqual([
    'Subagent    Running  1200    Read it \ufffd[31m',
    '  Subagent  Done     300     Sums',
    'Job         Stopped  -       npm run dev',
  ]);
  expect(await detailsIn('zh_CN')).toMatch(/正在等待子智能体.*只读.*作业 +已停止/s);
});

test('a held run gives its reason, and an unknown permission keeps its name', async () => {
  const held = { state: 'waiting', reason: 'bad-key', permission: 'danger-full-access' } as const;
  expect(await detailsIn('en_US', held)).toMatch(/Waiting: The API key was refused.*danger-full/s);
});
