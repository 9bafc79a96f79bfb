import { BOUNDS, boundsNamedIn, refuseBounds, type Bounds } from '../calendar/parse-schedule';
import { readWhen } from '../calendar/when-text';
import { invalid } from '../refusal';
import { editProblems } from '../messages/fields';
import { repeats } from './events';
import { withEventRead } from './read-rule';
import type { Rule, RuleInput } from './rule';

/** What someone gave of a rule. `false` clears a bound. */
export type RuleChange = { [Bound in keyof Bounds]: Bounds[Bound] | false } & {
  pattern?: RuleInput;
  zone?: string;
};

/** The rule with only the given parts changed. Undefined if none is, or no pattern is known. */
export function changedRule(before: Rule | undefined, change: RuleChange): RuleInput | undefined {
  if (Object.values(change).every((part) => part === undefined)) return undefined;
  const given = change.pattern ?? (before && moved(before, change.zone));
  if (given === undefined) return undefined;
  const pattern = withEventRead(given);
  // Text stays text, since "tomorrow" is a date only once it is saved.
  const when = pattern.kind === 'text' ? readWhen(pattern.text) : null;
  const zone = change.zone ?? before?.zone;

  if (!repeats(pattern) || (when && !repeats(when.input))) {
    refuseBounds(change);
    return { ...pattern, zone };
  }
  const kept: Bounds = { ...(before as Bounds | undefined) };
  const named = when ? boundsNamedIn(when) : [];
  for (const bound of named) kept[bound] = undefined;
  // A count runs from the start, so a new count begins now.
  const hasNewCount = change.count !== undefined || named.includes('count');
  if (hasNewCount && kept.start && Date.parse(kept.start) <= Date.now()) {
    delete kept.start;
  }
  const bounds = BOUNDS.map((bound) => [
    bound,
    change[bound] === false ? undefined : (change[bound] ?? kept[bound]),
  ]);
  return { ...pattern, zone, ...(Object.fromEntries(bounds) as Bounds) };
}

/** RFC 5545 text names its own zone, which would win over the new one. */
function moved(rule: Rule, zone: string | undefined): Rule {
  if (rule.kind !== 'rrule' || zone === undefined) return rule;
  if (/DTSTART.*\dZ$/m.test(rule.text)) throw invalid('rule.zone', editProblems.utcText);
  return { ...rule, text: rule.text.replaceAll(`TZID=${rule.zone}`, () => `TZID=${zone}`) };
}
