import { expect, test } from 'vitest';
import { unhandled, type Findings } from './findings';

function afterFailedRuns(outputs: (string | null)[], mostCharacters = 100) {
  let findings: Findings | undefined;
  for (const latest of outputs) {
    const earlier = unhandled(findings, mostCharacters);
    findings = { command: 'look', runId: 'run', finished: true, done: false, earlier, latest };
  }
  return unhandled(findings, mostCharacters);
}

test('no finding is dropped, however many runs fail', () => {
  expect(afterFailedRuns([...'abc', null, ...'cdef'])).toEqual(['a\nb\nc\nd', 'e', 'f']);
});

test('past the limit, the oldest go first', () => {
  expect(afterFailedRuns([...'abcdef'], 3)).toEqual(['c\nd', 'e', 'f']);
});
