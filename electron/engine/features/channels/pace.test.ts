import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../../../shared/time';
import { waitBeforeSending, withSend } from './pace';
import { dingtalk, feishu } from './services/bots';

it.each([
  ['DingTalk', dingtalk, 20, MINUTE],
  ['Feishu', feishu, 100, MINUTE],
  ['Feishu', feishu, 5, 1000],
])('never sends %s more than it takes (%#)', (_name, { limits }, most, withinMs) => {
  const gaps = fc.array(fc.constantFrom(0, 0, 0, 3, 700), { minLength: 150, maxLength: 300 });
  const check = (all: number[]) => {
    let [now, remembered] = [0, [] as number[]];
    const times = all.map((gap) => {
      now += gap + waitBeforeSending(limits, remembered, now + gap);
      remembered = withSend(limits, remembered, now);
      return now;
    });
    expect(times[4]).toBe(all.slice(0, 5).reduce((sum, gap) => sum + gap));
    expect(times.filter((at, index) => at - (times[index - most] ?? -Infinity) < withinMs)).toEqual(
      [],
    );
  };
  fc.assert(fc.property(gaps, check), { seed: 3, numRuns: 20 });
});

it('does not wait for a clock that was set back', () => {
  expect(waitBeforeSending([{ sends: 1, withinMs: MINUTE }], [HOUR], 0)).toBe(0);
  expect(waitBeforeSending([{ sends: 1, withinMs: MINUTE }], [HOUR], HOUR + 1)).toBe(MINUTE - 1);
});
