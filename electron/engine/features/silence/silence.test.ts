import { describe, expect, it } from 'vitest';
import type { Review, RunSummary } from '../../../../shared/run';
import { BLANK_RUN } from '../../store/run-rows';
import { isSilent } from './silence';

const runWith = (fields: Partial<RunSummary> = {}) =>
  ({ ...BLANK_RUN, state: 'done', trigger: 'schedule', ...fields }) as RunSummary;
const pending = { state: 'pending', files: 1 } as Review;

describe('silence', () => {
  it.each(['NOTHING_TO_REPORT', ' **NOTHING_TO_REPORT**.\n', '`nothing_to_report`。'])(
    'is kept for %j',
    (answer) => expect(isSilent({ run: runWith(), answer })).toBe(true),
  );

  it.each(['', 'The disk is full.\nNOTHING_TO_REPORT', 'NOTHING_TO_REPORT, but the disk is full'])(
    'is broken by %j',
    (answer) => expect(isSilent({ run: runWith(), answer })).toBe(false),
  );

  it.each([{ state: 'failed' }, { attention: 'tools-failed' }, { review: pending }] as const)(
    'never hides %j',
    (fields) => expect(isSilent({ run: runWith(fields), answer: 'NOTHING_TO_REPORT' })).toBe(false),
  );
});
