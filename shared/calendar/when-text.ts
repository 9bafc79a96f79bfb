import { secondsIn } from '../duration';
import { LIMITS } from '../limits';
import { fieldProblems } from '../messages/fields';
import { invalid } from '../refusal';
import { ruleProblems } from './messages';
import { readCalendarEvent } from './pasted/calendar-event';
import { looksLikeCron, plainCron, refuseQuartzNumbers } from './pasted/cron-dialects';
import { pasteProblems } from './pasted/messages';
import { unquoted, withoutSurroundings } from './pasted/surroundings';
import { dateIn, tidy, timeIn } from './typed-values';
import type { StructuredInput, When } from './when';
import { onceOf } from './words/once';
import { readWords } from './words/read-words';
import { asksForRepeat, repeatOf } from './words/repeat';
import { withoutZone } from './words/zones';

const LONGEST_SENTENCE = 500;

const isInstant = (words: string): boolean => timeIn(dateIn(words)?.time ?? '') !== null;

/** The forms that need no grammar. One passes by returning something false. */
const PLAIN_FORMS: [string, (...groups: string[]) => StructuredInput | false][] = [
  [
    'in (.+)',
    (length) => {
      const seconds = secondsIn(length);
      return seconds !== null && { kind: 'delay', seconds };
    },
  ],
  [String.raw`(?:once )?(?:at |on )?(\d{4}.*)`, (at) => isInstant(at) && { kind: 'once', at }],
  ['hourly', () => ({ kind: 'hourly', minute: 0 })],
  ['daily (.+)', (time) => timeIn(time) !== null && { kind: 'daily', time }],
  [
    'every (.+?)(?: since (.+))?',
    (length, anchor) => {
      const seconds = secondsIn(length) ?? secondsIn(`1 ${length}`);
      const fits = seconds !== null && (!anchor || isInstant(anchor));
      return fits && { kind: 'interval', seconds, ...(anchor && { anchor }) };
    },
  ],
];

/** The groups of a regular expression, if all of the text has that form. */
export const groupsIn = (typed: string, form: string, exact = false): string[] | undefined =>
  new RegExp(`^(?:${form})$`, 'i')
    .exec(exact ? unquoted(typed) : tidy(unquoted(typed)))
    ?.slice(1)
    .map((group = '') => group);

function plainForm(words: string): StructuredInput | null {
  for (const [form, read] of PLAIN_FORMS) {
    const groups = groupsIn(words, form);
    const input = groups && read(...groups);
    if (input) return input;
  }
  return null;
}

function readBare(words: string, typed: string): When {
  const input = plainForm(words);
  if (input) return { input };
  if (looksLikeCron(words)) {
    const expression = plainCron(words);
    refuseQuartzNumbers(expression);
    return { input: { kind: 'cron', expression } };
  }
  if (words === '') throw invalid('rule.text', ruleProblems.when(typed));
  if (words.length > LONGEST_SENTENCE) {
    throw invalid('rule.text', fieldProblems.tooLong(LONGEST_SENTENCE));
  }
  const said = readWords(words, typed);
  const when = asksForRepeat(said) ? repeatOf(said) : onceOf(said);
  said.refuseLeftovers();
  return when;
}

/** Tells which rule a text spells. Its values are checked later, like any other. */
export function readWhen(typed: string): When {
  if (typed.length > LIMITS.ruleLength) {
    throw invalid('rule.text', fieldProblems.tooLong(LIMITS.ruleLength));
  }
  if (/DTSTART|RRULE|FREQ ?=/i.test(tidy(typed))) {
    return { input: readCalendarEvent(unquoted(typed)) };
  }
  const pasted = withoutSurroundings(typed);
  const tidied = tidy(pasted.rule);
  const { words, zone = pasted.zone } = plainForm(tidied) ? { words: tidied } : withoutZone(tidied);
  if (pasted.zone && zone !== pasted.zone) throw invalid('rule.text', pasteProblems.twoZones);
  const when = readBare(words, typed);
  return zone ? { ...when, input: { ...when.input, zone } } : when;
}
