import { BOUNDS, refuseBounds, type Bounds } from '../calendar/parse-schedule';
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
  const read = withEventRead(given);
  const pattern = read.kind === 'text' ? readWhen(read.text) : read;
  const zone = change.zone ?? before?.zone;

  if (!repeats(pattern)) {
    refuseBounds(change);
    return { ...pattern, zone };
  }
  const kept: Bounds = { ...(before as Bounds | undefined) };
  // A count runs from the start, so a new count begins now.
  if (change.count !== undefined && kept.start && Date.parse(kept.start) <= Date.now()) {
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
