import { shortDuration } from '../../../../shared/duration';
import { proposalMessages } from '../../../../shared/messages/proposals';
import { permissionLabel } from '../../../../shared/messages/runs';
import type { Proposal } from '../../../../shared/proposal';
import { shortened } from '../../../../shared/shortened';
import { fits, isSet, OPTION_NAMES, OPTIONS } from '../../../../shared/task';
import type { OptionName, Task, TaskContent } from '../../../../shared/task';
import { describeRule } from '../../../../shared/task/describe-rule';
import { isEvent } from '../../../../shared/task/events';
import { wordsFor } from '../../../../shared/task/fields';
import { text, type Language, type Text } from '../../../../shared/text';
import { deviceZone, zoneOf } from '../../store/device-zone';
import { madeBy, type Caller } from './privilege';

const LONGEST_NAME = 60;
const LONGEST_PROMPT = 600;
const LONGEST_TITLE = 30;
const EMOJI = new RegExp(String.raw`\p{RGI_Emoji}`, 'gv');
/** A model reads these, and a person sees nothing. */
const UNSEEN = /\p{Default_Ignorable_Code_Point}|(?![\t\n\r])\p{C}/u;

/**
 * A request about a timed prompt in the caller's own conversation, in so few words that all of it
 * can be shown beside one click. Null for any other, which the user reads in the window.
 */
export function gistOf(caller: Caller, task: Task, content: TaskContent | null): Proposal['gist'] {
  const wanted = content ?? task;
  const { name, prompt } = wanted;
  if (!madeBy(caller, task) || !isPlain(caller, task) || !isPlain(caller, wanted)) return null;
  if (name.length > LONGEST_NAME || prompt.length > LONGEST_PROMPT) return null;
  if (UNSEEN.test(`${name} ${prompt}`.replace(EMOJI, ''))) return null;
  return {
    name,
    terms: text(termsOf(caller, wanted, 'en'), termsOf(caller, wanted, 'zh')),
    prompt,
  };
}

const optionsOf = (content: TaskContent): OptionName[] =>
  OPTION_NAMES.filter((name) => isSet(content, name) && fits(name, content.target));

const isPlain = (caller: Caller, content: TaskContent): boolean =>
  content.target.kind === 'existing' &&
  content.target.conversationId === caller.conversationId &&
  !isEvent(content.rule) &&
  optionsOf(content).every((name) => OPTIONS[name].power === null);

function termsOf({ title, permission }: Caller, content: TaskContent, language: Language): string {
  const say = (words: Text): string => words[language];
  const formats = { say, number: String, seconds: shortDuration, channel: String };
  const zone = zoneOf(content) === deviceZone() ? '' : ` (${zoneOf(content)})`;
  const place = proposalMessages.inConversation(
    title ? shortened(title, LONGEST_TITLE) : null,
    permission ? permissionLabel(permission) : null,
  );
  const options = optionsOf(content).map((name) => {
    const values = content[name] === true ? [] : wordsFor(name, content, formats);
    return [say(OPTIONS[name].label), ...values].join(' ');
  });
  return [say(describeRule(content.rule)) + zone, say(place), ...options].join(' · ');
}
