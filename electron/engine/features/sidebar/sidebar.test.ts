import { expect, it } from 'vitest';
import type { Review, RunSummary } from '../../../../shared/run';
import { BLANK_RUN } from '../../store/run-rows';
import { surplus } from './sidebar';

const runWith = (fields: Partial<RunSummary> = {}) =>
  ({ ...BLANK_RUN, state: 'done', trigger: 'schedule', ...fields }) as RunSummary;
const pending = { state: 'pending', files: 1 } as Review;

it('keeps five of 200 conversations, and the unread, pending and continued ones', () => {
  const special: Record<number, Partial<RunSummary>> = {
    3: { unread: true },
    40: { state: 'needs-you' },
    77: { review: pending },
  };
  let sidebar: { number: number; continued: boolean }[] = [];
  for (let number = 1; number <= 200; number++) {
    sidebar.push({ number, continued: number === 120 });
    const archived = surplus(sidebar, 5, (each) => [runWith(special[each.number])]);
    sidebar = sidebar.filter((each) => !archived.includes(each));
  }
  expect(sidebar.map(({ number }) => number)).toEqual([3, 40, 77, 120, 196, 197, 198, 199, 200]);
});
