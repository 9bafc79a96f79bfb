import { LIMITS } from '../../../../shared/limits';
import {
  checkOptionsFit,
  DEFAULT_OPTIONS,
  OPTIONS,
  taskContentSchema,
} from '../../../../shared/task';
import type { Target, TaskContent } from '../../../../shared/task';
import { repeats } from '../../../../shared/task/events';
import { commandsIn } from '../../../../shared/task/fields';
import { parseSavedRule, withoutIdleZone } from '../../../../shared/task/read-rule';
import { ruleInputSchema, type Rule } from '../../../../shared/task/rule';
import type { Text } from '../../../../shared/text';
import { toIso } from '../../../../shared/time';
import { checkTitleTemplate } from '../../../../shared/title';
import { validate } from '../../../../shared/validate';
import { importNotes } from './messages';
import type { Entry } from './sources/source';

export interface ContentContext {
  now: number;
  deviceZone: string;
  /** For an entry that has none. */
  workspace: string;
  /** The ids of the channels that are set up here, if that is known. */
  channels?: string[];
}

const DERIVED_NAME_LENGTH = 40;
const promptSchema = taskContentSchema.pick({ prompt: true });

/** The task that an entry becomes, and all that the user should know about it before it runs. */
export function contentOfEntry(
  entry: Entry,
  context: ContentContext,
): { content: TaskContent; notes: Text[] } {
  const notes = [...entry.notes];
  const options = { ...DEFAULT_OPTIONS, ...entry.options };
  const given = entry.name?.trim() ?? '';
  if (given.length > LIMITS.nameLength) notes.push(importNotes.nameShortened);
  if (!isUsableTitle(options.title)) {
    options.title = null;
    notes.push(importNotes.titleDropped);
  }
  notes.push(...commandsIn(options).map(importNotes.check));
  const channels = options.channels.filter((id) => context.channels?.includes(id) ?? true);
  if (channels.length < options.channels.length) notes.push(importNotes.channelsDropped);
  const { prompt } = validate(promptSchema, { prompt: entry.prompt });
  const content = validate(taskContentSchema, {
    ...options,
    name: given
      ? shortened(given, LIMITS.nameLength)
      : shortened(prompt.split('\n', 1).join().trim(), DERIVED_NAME_LENGTH),
    prompt,
    rule: ruleOf(entry, context),
    target: targetOf(entry.target, context.workspace, notes),
    channels,
  });
  checkOptionsFit(content);
  return { content: withoutIdleZone(content, context.deviceZone), notes };
}

function shortened(name: string, limit: number): string {
  if (name.length <= limit) return name;
  return `${name.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

function isUsableTitle(title: string | null): boolean {
  try {
    checkTitleTemplate(OPTIONS.title.schema.parse(title) ?? '');
    return true;
  } catch {
    return false;
  }
}

/** What was finished over there must not fire here, whatever its rule says. */
function ruleOf(entry: Entry, context: ContentContext): Rule {
  const rule = parseSavedRule(validate(ruleInputSchema, entry.rule), context);
  if (entry.state !== 'finished') return rule;
  if (repeats(rule)) return { ...rule, end: toIso(context.now) };
  if (rule.kind !== 'once') return rule;
  return { ...rule, at: toIso(Math.min(Date.parse(rule.at), context.now)) };
}

function targetOf(target: Target, fallback: string, notes: Text[]): Target {
  if (target.kind === 'existing') notes.push(importNotes.existingConversation);
  if (!('workspace' in target)) return target;
  if (target.workspace.trim() === '') {
    notes.push(importNotes.noWorkspace(fallback));
    return { ...target, workspace: fallback };
  }
  return target;
}
