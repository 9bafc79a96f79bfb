import type { Wish } from '../../shared/commands/agent';
import { hoursIn } from '../../shared/hours';
import type { RuleInput } from '../../shared/task/rule';
import { WEEKDAYS, type TaskArguments } from './arguments';
import { mistake } from './mistake';

const PARTS = ['at', 'every_minutes', 'every_days', 'minute', 'day', 'time', 'weekdays'] as const;
type Part = (typeof PARTS)[number];

/** What the arguments say of a rule. An empty bound clears it. */
export function ruleFrom(args: TaskArguments): Wish['rule'] {
  const { end, count, active_hours: hours } = args;
  const activeHours = hours === undefined ? undefined : hours.trim() !== '' && hoursIn(hours);
  if (activeHours === null) throw mistake('active_hours', 'Write it like 09:00-18:00.');
  return {
    pattern: patternFrom(args),
    zone: args.time_zone,
    days: args.days,
    end: end?.trim() === '' ? false : end,
    count: count === 0 ? false : count,
    activeHours,
  };
}

/** The pattern that the arguments spell, in any plugin's manner. Undefined if they spell none. */
function patternFrom(args: TaskArguments): RuleInput | undefined {
  const [way, other] = (['when', 'cron', 'kind'] as const).filter((name) => name in args);
  if (way && other) throw mistake(other, `Give either ${way} or ${other}.`);

  const used = new Set<Part>();
  const pattern = spell(args, (part) => {
    const value = args[part];
    if (value === undefined) throw mistake(part, `The kind ${args.kind} needs it.`);
    used.add(part);
    return value;
  });
  const stray = PARTS.find((part) => part in args && !used.has(part));
  if (stray) throw mistake(stray, 'Give it together with a kind that takes it.');
  return pattern;
}

function spell(
  { when, cron, kind }: TaskArguments,
  need: <Name extends Part>(part: Name) => NonNullable<TaskArguments[Name]>,
): RuleInput | undefined {
  if (when !== undefined) return { kind: 'text', text: when };
  if (cron !== undefined) return { kind: 'cron', expression: cron };
  switch (kind) {
    case undefined:
      return undefined;
    case 'once':
      return { kind, at: need('at') };
    case 'interval':
      return { kind, seconds: need('every_minutes') * 60 };
    case 'hourly':
      return { kind, minute: need('minute') };
    case 'daily':
      return { kind, time: need('time') };
    case 'weekly': {
      const weekdays = [...new Set(need('weekdays'))].map((day) => WEEKDAYS.indexOf(day) + 1);
      return { kind, weekdays, time: need('time') };
    }
    case 'monthly':
      return { kind, on: need('day'), time: need('time') };
    case 'custom':
      return { kind: 'every-n-days', every: need('every_days'), time: need('time') };
  }
}
