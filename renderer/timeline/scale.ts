import { DAY } from '../../shared/time';
import { midnight } from '../state/days';

export type Range = 'day' | 'week';

export interface Scale {
  now: number;
  to: number;
  /** Where an instant lies across the chart, in percent. */
  at: (instant: number | string) => number;
  ticks: { instant: number; kind: 'day' | 'hour' }[];
}

/** The past day gets more room than a coming one, since its runs have outcomes to tell apart. */
const PAST_SHARE: Record<Range, number> = { day: 50, week: 28 };
const HOURS_MARKED: Record<Range, number[]> = { day: [6, 12, 18], week: [12] };

export function scaleOf(range: Range, now: number): Scale {
  const from = now - DAY;
  const to = now + (range === 'day' ? DAY : 7 * DAY);
  const past = PAST_SHARE[range];

  const ticks: Scale['ticks'] = [];
  for (let day = midnight(from); day < to; day = midnight(day, 1)) {
    ticks.push({ instant: day, kind: 'day' });
    for (const hour of HOURS_MARKED[range]) {
      const instant = new Date(day).setHours(hour);
      if (instant < (range === 'day' ? to : now)) ticks.push({ instant, kind: 'hour' });
    }
  }
  return {
    now,
    to,
    ticks: ticks.filter(({ instant }) => instant > from),
    at(instant) {
      const time = Math.max(from, Math.min(to, new Date(instant).getTime()));
      if (time <= now) return (past * (time - from)) / DAY;
      return past + ((100 - past) * (time - now)) / (to - now);
    },
  };
}
