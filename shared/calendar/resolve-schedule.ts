import { LIMITS } from '../limits';
import { invalid, type Refusal } from '../refusal';
import { text, verbatim } from '../text';
import { DAY, toIso } from '../time';
import type { CalendarData } from './calendar-data';
import { parseCron } from './cron';
import { ruleProblems } from './messages';
import { nextOccurrence, occurrencesBetween } from './occurrences';
import { parseSchedule, structured, type ParseContext } from './parse-schedule';
import { refuseQuartzNumbers } from './pasted/cron-dialects';
import { parseRrule, tidyRrule } from './rrule';
import type { RepeatingSchedule, Schedule } from './schedule';
import type { ScheduleInput } from './schedule-input';
import type { StructuredInput } from './when';

export interface ResolveContext extends ParseContext {
  calendar: CalendarData;
}

/** The rule to save. If it means what `previous` does, it is that very object. */
export function resolveSchedule(
  typed: ScheduleInput,
  context: ResolveContext,
  previous?: Schedule,
): Schedule {
  const { now, calendar } = context;
  const parse = (input: ScheduleInput): Schedule => parseSchedule(input, context);
  const input = { ...structured(typed, context) };
  // Only the rule that is being edited can say what has been used.
  if ('used' in input) delete input.used;
  let rule = parse(input);
  if (previous?.kind === rule.kind) {
    const continued = parse(continuing(input, rule, previous, now));
    if (meaningOf(continued) === meaningOf(previous)) return previous;
    rule = parse(rephased(input, rule, previous, now));
  }
  if (previous) rule = withCountCarried(rule, input, previous, context);
  if (rule.kind === 'cron') refuseQuartzNumbers(rule.expression);
  refuseTooFast(rule);
  if (rule.kind === 'once' && Date.parse(rule.at) <= now) {
    throw invalid('rule.at', ruleProblems.past);
  }
  if (rule.kind !== 'once' && nextOccurrence(rule, now, calendar) === null) {
    throw whyNever(rule, now, calendar);
  }
  return rule;
}

/** The start that saving fills in for a count is the millisecond after `now`. */
const hasBegun = ({ start }: RepeatingSchedule, now: number): boolean =>
  start === undefined || Date.parse(start) <= now + 1;

/** The input, with what saving once filled in taken from the rule that it was saved as. */
function continuing(
  input: StructuredInput,
  rule: Schedule,
  previous: Schedule,
  now: number,
): StructuredInput {
  const filled = { ...input };
  if ('count' in filled && filled.count && previous.kind !== 'once' && hasBegun(previous, now)) {
    filled.start ||= previous.start;
  }
  if (filled.kind === 'interval' && previous.kind === 'interval') filled.anchor ||= previous.anchor;
  if (filled.kind === 'every-n-days' && previous.kind === 'every-n-days') {
    filled.firstDay ||= previous.firstDay;
  }
  if (filled.kind === 'rrule' && previous.kind === 'rrule' && rule.zone === previous.zone) {
    const lines = tidyRrule(filled.text);
    if (!lines.includes('DTSTART'))
      filled.text = `${/DTSTART.*/.exec(previous.text)?.[0]}\n${lines}`;
  }
  return filled;
}

/** A count goes on through an edit, unless it is given a new start, or a new number with no start. */
function withCountCarried(
  rule: Schedule,
  input: StructuredInput,
  previous: Schedule,
  { now, calendar }: ResolveContext,
): Schedule {
  if (rule.kind === 'once' || previous.kind === 'once') return rule;
  const { start, count, used } = previous;
  if (!rule.count || !count || !start || !hasBegun(previous, now)) return rule;
  // A start that was moved to another zone reads the same, and is another instant.
  const keepsStart = rule.start === start || (rule.zone !== previous.zone && hasBegun(rule, now));
  if (!('start' in input && input.start ? keepsStart : rule.count === count)) return rule;
  const since = occurrencesBetween(previous, Date.parse(start) - 1, now, calendar)?.count ?? 0;
  return { ...rule, start, used: { count: (used?.count ?? 0) + since, through: toIso(now) } };
}

/** A rule that falls due at the same times and has no `used`: what is left of its count starts anew. */
export function withCountLeft<Kept extends object>(rule: Kept): Kept {
  const { used, count, ...rest } = rule as RepeatingSchedule;
  if (!used || !count) return rule;
  return { ...rest, start: toIso(Date.parse(used.through) + 1), count: count - used.count } as Kept;
}

/** An interval keeps its beat unless its length or a start still ahead changes, or a new anchor is given. */
function rephased(
  input: StructuredInput,
  rule: Schedule,
  previous: Schedule,
  now: number,
): StructuredInput {
  if (input.kind !== 'interval' || rule.kind !== 'interval' || previous.kind !== 'interval') {
    return input;
  }
  if (input.anchor && Date.parse(rule.anchor) !== Date.parse(previous.anchor)) return input;
  const keepsStart =
    rule.start === previous.start || (hasBegun(rule, now) && hasBegun(previous, now));
  const keepsBeat = rule.seconds === previous.seconds && keepsStart;
  return { ...input, anchor: keepsBeat ? previous.anchor : undefined };
}

/** Equal for rules of one kind that differ only in spelling. */
function meaningOf(rule: Schedule): string {
  const meaning: Record<string, unknown> = { ...rule, used: undefined };
  if (rule.kind === 'cron') meaning.expression = parseCron(rule.expression);
  if (rule.kind === 'rrule') meaning.text = parseRrule(rule.text, rule.zone);
  const entries = Object.entries(meaning).filter(([, value]) => value !== undefined);
  return JSON.stringify(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function refuseTooFast(rule: Schedule): void {
  if (rule.kind === 'interval' && rule.seconds < LIMITS.shortestRepeatSeconds) {
    throw invalid('rule.seconds', ruleProblems.tooFast(text('The interval', '这条规则')));
  }
  if (rule.kind === 'cron' && parseCron(rule.expression).seconds.length > 1) {
    const part = text('The cron second field', 'cron 秒字段');
    throw invalid('rule.expression', ruleProblems.tooFast(part));
  }
  if (rule.kind !== 'rrule') return;
  const { frequency, interval, seconds, positions } = parseRrule(rule.text, rule.zone);
  const isSecondly = frequency === 'SECONDLY';
  const isFast = seconds
    ? seconds.length > 1 && (isSecondly || positions?.length !== 1)
    : isSecondly && interval < LIMITS.shortestRepeatSeconds;
  if (!isFast) return;
  throw invalid(
    'rule.text',
    ruleProblems.tooFast(verbatim(seconds ? 'BYSECOND' : 'FREQ=SECONDLY')),
  );
}

/** Lifts one restriction after another, and blames the one without which the rule would fire. */
function whyNever(rule: RepeatingSchedule, now: number, calendar: CalendarData): Refusal {
  let lifted = rule;
  for (const field of ['end', 'count', 'activeHours', 'days', 'start'] as const) {
    if (rule[field] === undefined) continue;
    lifted = { ...lifted, [field]: undefined };
    if (nextOccurrence(lifted, now, calendar) === null) continue;
    const isUsedUp = field === 'count';
    return invalid(
      `rule.${field}`,
      isUsedUp ? ruleProblems.usedUp(field) : ruleProblems.filteredOut,
    );
  }
  if (rule.kind === 'cron') return invalid('rule.expression', ruleProblems.neverOnDate);
  if (rule.kind !== 'rrule') return invalid('rule', ruleProblems.never);
  const { start, count } = parseRrule(rule.text, rule.zone);
  const hasFired = nextOccurrence(lifted, start - DAY, calendar) !== null;
  const parts = rule.text.match(/\b(BY\w+|INTERVAL|UNTIL|COUNT|EXDATE)\b/g) ?? ['DTSTART'];
  return invalid(
    'rule.text',
    hasFired
      ? ruleProblems.usedUp(count === null ? 'UNTIL' : 'COUNT')
      : ruleProblems.neverWith([...new Set(parts)].join(', ')),
  );
}
