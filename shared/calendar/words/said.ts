import { invalid } from '../../refusal';
import type { Weekday } from '../fields';
import type { Clock, Period } from './clock';
import type { Day } from './dates';
import { wordProblems } from './messages';

export type Unit = 'second' | 'day' | 'week' | 'month' | 'quarter' | 'year';

export interface Length {
  count: number;
  unit: Unit;
}

export interface Moment {
  day?: Day;
  clock?: Clock;
}

interface Parts {
  /** The words ask for a repeat, as "every" and "Mondays" do. */
  repeats: true;
  /** A cycle of a day or more, and one within the day, in seconds. */
  cycle: Length;
  beat: number;
  delay: Length;
  day: Day;
  weekdays: number[];
  exceptWeekdays: number[];
  nthWeekdays: Weekday[];
  /** Places among the month's Mondays to Fridays. Here and in `dates`, -1 is the last. */
  nthWorkdays: number[];
  dates: number[];
  months: number[];
  clocks: Clock[];
  timesADay: number;
  minutes: number[];
  hours: [Clock, Clock];
  filter: 'cn-workdays' | 'cn-days-off';
  exceptHolidays: true;
  start: Moment;
  end: Moment;
  /** How long a repeat goes on, from now. */
  lasts: Length;
  count: number;
}
export type Part = keyof Parts;
type List = { [Name in Part]: Parts[Name] extends unknown[] ? Name : never }[Part];

/** The parts of a rule that some words named. Each must be taken, so that no word is ignored. */
export class Said {
  /** The phrase being read and the one before, the last part named, and the part of the day in force. */
  words = '';
  previous = '';
  latest: Part | null = null;
  period: { name: Period; isUsed: boolean } | null = null;

  private readonly parts: Partial<Parts> = {};
  private readonly sources = new Map<Part, string>();

  set<Name extends Part>(name: Name, value: Parts[Name]): void {
    if (this.has(name) && JSON.stringify(this.parts[name]) !== JSON.stringify(value)) this.clash();
    if (this.has(name) && ['day', 'start', 'end', 'delay'].includes(name)) this.clash();
    this.parts[name] = value;
    this.sources.set(name, this.words);
    this.latest = name;
  }

  add<Name extends List>(name: Name, values: Parts[Name]): void {
    this.set(name, [...(this.take(name) ?? []), ...values] as Parts[Name]);
  }

  has(...names: Part[]): boolean {
    return names.some((name) => this.parts[name] !== undefined);
  }

  peek<Name extends Part>(name: Name): Parts[Name] | undefined {
    return this.parts[name];
  }

  take<Name extends Part>(name: Name): Parts[Name] | undefined {
    const value = this.parts[name];
    this.parts[name] = undefined;
    return value;
  }

  clash(name?: Part): never {
    throw invalid('rule.text', wordProblems.clash((name && this.sources.get(name)) ?? this.words));
  }

  refuseLeftovers(): void {
    const left = [...this.sources.keys()].find((name) => this.has(name));
    if (left) this.clash(left);
  }
}
