import { expect, it } from 'vitest';
import { resultOf } from './result';

const DONE = { state: 'done', attention: null, detail: null } as const;

it.each([
  ['  As it\n\nwas.\n', '  As it\n\nwas.\n'],
  ['Grep for this:\nTASK_FAILED: x\nin the log.', 'Grep for this:\nTASK_FAILED: x\nin the log.'],
  ['[NOTHING\\_TO\\_REPORT]', null],
  ['Disk full.\n\n**NOTHING_TO_REPORT**', 'Disk full.'],
  ['Disk full.\n```text\nNOTHING_TO_REPORT\n```', 'Disk full.'],
  ['```\ndf\n```\nNOTHING_TO_REPORT\n```\ndu\n```', '```\ndf\n```\n```\ndu\n```'],
  ['A: NOTHING_TO_REPORT. B: disk full.', 'A: nothing to report. B: disk full.'],
])('passes %j on as %j', (answer, result) => expect(resultOf(DONE, answer)).toBe(result));

it('says why a run failed once, without the token', () => {
  const answer = 'I tried.\n**TASK_FAILED: no access**';
  const failed = { ...DONE, state: 'failed' } as const;
  expect(resultOf({ ...failed, detail: 'no access' }, answer)).toBe('I tried.');
  expect(resultOf(failed, answer)).toBe('I tried.\nno access');
  expect(resultOf(failed, 'TASK_FAILED')).toBeNull();
});

it('has none where the agent turned to the user', () => {
  expect(resultOf({ ...DONE, attention: 'answered-the-user' }, 'Let me look.')).toBeNull();
});
