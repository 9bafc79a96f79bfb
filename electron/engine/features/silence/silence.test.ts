import { describe, expect, it } from 'vitest';
import type { Review, RunSummary } from '../../../../shared/run';
import { BLANK_RUN } from '../../store/run-rows';
import { isSilent } from './silence';

const runWith = (fields: Partial<RunSummary> = {}) =>
  ({ ...BLANK_RUN, state: 'done', trigger: 'schedule', ...fields }) as RunSummary;
const pending = { state: 'pending', files: 1 } as Review;

describe('silence', () => {
  it.each([
    'NOTHING_TO_REPORT',
    ' **NOTHING_TO_REPORT**.\n',
    '`nothing_to_report`。',
    '[NOTHING_TO_REPORT]',
    '<NOTHING_TO_REPORT/>',
    '【NOTHING_TO_REPORT】',
    '\\[NOTHING\\_TO\\_REPORT\\]',
    '```text\r\nNOTHING_TO_REPORT\r\n```\r\n',
    '```NOTHING_TO_REPORT```',
    'Nothing changed.\n\nNOTHING_TO_REPORT',
    'Nothing has changed since the last run. NOTHING_TO_REPORT',
    'I checked the page. There are no new releases, so nothing to report.\n~~~\nNOTHING_TO_REPORT\n~~~',
    '与上次相比，没有任何变化。\nNOTHING_TO_REPORT',
  ])('is kept for %j', (answer) => expect(isSilent({ run: runWith(), answer })).toBe(true));

  it.each([
    '',
    'Nothing changed.',
    'NOTHING_TO_REPORT?',
    'The disk is full.\nNOTHING_TO_REPORT',
    'NOTHING_TO_REPORT, but the disk is full',
    'NOTHING_TO_REPORT\nThe disk is full.',
    'Nothing changed, but the disk is full.\nNOTHING_TO_REPORT',
    'Nothing changed except the price.\nNOTHING_TO_REPORT',
    'No new backups since March.\nNOTHING_TO_REPORT',
    'No response.\nNOTHING_TO_REPORT',
    'I could not check.\nNOTHING_TO_REPORT',
    '42\nNOTHING_TO_REPORT',
    'Not NOTHING_TO_REPORT',
    '```disk is full\nNOTHING_TO_REPORT\n```',
    '没有变化，但磁盘已满。\nNOTHING_TO_REPORT',
  ])('is broken by %j', (answer) => expect(isSilent({ run: runWith(), answer })).toBe(false));

  it.each([{ state: 'failed' }, { attention: 'tools-failed' }, { review: pending }] as const)(
    'never hides %j',
    (fields) => expect(isSilent({ run: runWith(fields), answer: 'NOTHING_TO_REPORT' })).toBe(false),
  );
});
