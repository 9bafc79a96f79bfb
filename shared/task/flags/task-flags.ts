import type { RepeatingSchedule } from '../../calendar/schedule';
import { readingAt, zoneNamed } from '../../calendar/zone';
import { shortDuration } from '../../duration';
import { same } from '../../same';
import { MINUTE, toIso } from '../../time';
import type { RuleChange } from '../changed-rule';
import type { TaskEdit } from '../edit';
import { fits, isSet, OPTION_NAMES, optionNamed } from '../options';
import type { Rule } from '../rule';
import type { Target } from '../target';
import type { TaskContent } from '../task';
import { whenWords } from '../when-words';
import type { Given } from './flag';
import { spellingOf } from './spellings';

/** What flags say of a task, but for its instruction. */
export function editFrom(given: Given): TaskEdit {
  const { name, when, zone, days, start, end, count, 'active-hours': activeHours } = given;
  const pattern = when === undefined ? undefined : { kind: 'text', text: when };
  const options = OPTION_NAMES.flatMap((option): [string, unknown][] => {
    const spelling = spellingOf(option);
    const values = spelling.flags.map(({ flag }) => given[flag]);
    return values.some((value) => value !== undefined) ? [[option, spelling.read(...values)]] : [];
  });
  return {
    name: name as string | undefined,
    rule: { pattern, zone, days, start, end, count, activeHours } as RuleChange,
    target: targetFrom(given),
    options: Object.fromEntries(options),
  };
}

interface TargetFlags {
  workspace?: string;
  conversation?: string;
  'notify-only'?: boolean;
  rolling?: boolean;
  'renew-runs'?: number;
  'renew-days'?: number;
  'renew-tokens'?: number;
}

function targetFrom(given: TargetFlags): TaskEdit['target'] {
  const { workspace, conversation, rolling } = given;
  const { 'renew-runs': runs, 'renew-days': days, 'renew-tokens': tokens } = given;
  const renewAfter = (runs ?? days ?? tokens) === undefined ? undefined : { runs, days, tokens };
  if (given['notify-only']) return { kind: 'notification' };
  if (conversation !== undefined) return { kind: 'existing', conversationId: conversation };
  if ((workspace ?? rolling ?? renewAfter) === undefined) return undefined;
  const kind = rolling === undefined ? undefined : rolling ? 'rolling' : 'new';
  return { kind, workspace, renewAfter };
}

/** The flags that are given, but do nothing with this target. */
export const idleFlags = (given: Given, target: Pick<Target, 'kind'>): string[] =>
  OPTION_NAMES.filter(
    (name) => !fits(name, target) && !optionNamed(name).refused?.targets.includes(target.kind),
  ).flatMap((name) => spellingOf(name).flags.find(({ flag }) => given[flag])?.flag ?? []);

/** The way back: the values to type for a task. What is at its default is undefined or left out. */
export function givenBy(content: TaskContent): Given {
  const options = OPTION_NAMES.filter((name) => isSet(content, name)).flatMap((name) => {
    const spelling = spellingOf(name);
    const values = spelling.write(content[name]);
    return spelling.flags.flatMap(({ flag, kind, default: usual }, index): [string, unknown][] => {
      const value = values[index] ?? null;
      if (value === null || same(value, usual)) return [];
      return [[flag, kind === 'duration' ? shortDuration(value as number) : value]];
    });
  });
  return {
    name: content.name,
    ...ruleFlagsOf(content.rule),
    ...targetFlagsOf(content.target),
    ...Object.fromEntries(options),
  };
}

function ruleFlagsOf(rule: Rule): Given {
  const { zone, days, start, end, count, activeHours } = rule as Partial<RepeatingSchedule>;
  return {
    when: exactly(rule),
    // A device may be in a zone that nobody is allowed to type, such as a bare offset.
    zone: zone && zoneNamed(zone) ? zone : undefined,
    days,
    start: start && inZone(start, zone),
    end: end && inZone(end, zone),
    count,
    'active-hours': activeHours && `${activeHours.from}-${activeHours.to}`,
  };
}

/** With what saving filled in, so that the rule falls due at the same times wherever it is read. */
function exactly(rule: Rule): string {
  if (rule.kind === 'once') return inZone(rule.at, rule.zone);
  if (rule.kind === 'interval') return `${whenWords(rule)} since ${inZone(rule.anchor, rule.zone)}`;
  return rule.kind === 'every-n-days'
    ? `${whenWords(rule)} from ${rule.firstDay}`
    : whenWords(rule);
}

function targetFlagsOf(target: Target): TargetFlags {
  if (target.kind === 'notification') return { 'notify-only': true };
  if (target.kind === 'existing') return { conversation: target.conversationId };
  if (target.kind === 'new') return { workspace: target.workspace };
  const { runs, days, tokens } = target.renewAfter;
  return {
    workspace: target.workspace,
    rolling: true,
    'renew-runs': runs,
    'renew-days': days,
    'renew-tokens': tokens,
  };
}

/** An instant as clocks in the zone show it, such as `2027-03-14T09:00+08:00`. */
export function inZone(instant: string, zone = 'UTC'): string {
  const at = Date.parse(instant);
  const reading = toIso(readingAt(zone, at));
  const offset = Date.parse(reading) - at;
  if (offset % MINUTE !== 0 || reading.length !== instant.length) return instant;
  const suffix =
    offset === 0 ? 'Z' : (offset < 0 ? '-' : '+') + toIso(Math.abs(offset)).slice(11, 16);
  return reading.replace(/(:00)?(\.000)Z$|Z$/, suffix);
}
