import { resolve, win32 } from 'node:path';
import type { Channel } from '../../../../shared/channel';
import { givenFields } from '../../../../shared/given-fields';
import { LIMITS } from '../../../../shared/limits';
import { shortened } from '../../../../shared/shortened';
import {
  checkOptionsFit,
  DEFAULT_OPTIONS,
  OPTIONS,
  taskContentSchema,
} from '../../../../shared/task';
import type { Target, TaskContent } from '../../../../shared/task';
import { repeats } from '../../../../shared/task/events';
import { parseSavedRule, withoutIdleZone } from '../../../../shared/task/read-rule';
import { ruleInputSchema, type Rule } from '../../../../shared/task/rule';
import type { Text } from '../../../../shared/text';
import { toIso } from '../../../../shared/time';
import { checkTitleTemplate } from '../../../../shared/title';
import { validate } from '../../../../shared/validate';
import { expandHome } from '../../store/expand-home';
import { folded } from '../naming';
import { importNotes } from './messages';
import type { Entry } from './sources/source';

export interface ContentContext {
  now: number;
  deviceZone: string;
  /** For an entry that has none. */
  workspace: string;
  /** Where the file is. */
  folder?: string;
  /** Those that are set up here, if that is known. */
  channels?: Channel[];
}

const DERIVED_NAME_LENGTH = 40;
const promptSchema = taskContentSchema.pick({ prompt: true });

/** The task that an entry becomes, and all that the user should know about it before it runs. */
export function contentOfEntry(
  entry: Entry,
  context: ContentContext,
): { content: TaskContent; notes: Text[] } {
  const notes = [...entry.notes];
  const options = { ...DEFAULT_OPTIONS, ...givenFields(entry.options) };
  const given = entry.name?.trim() ?? '';
  if (given.length > LIMITS.nameLength) notes.push(importNotes.nameShortened);
  if (!isUsableTitle(options.title)) {
    options.title = null;
    notes.push(importNotes.titleDropped);
  }
  const { prompt } = validate(promptSchema, { prompt: entry.prompt });
  const content = validate(taskContentSchema, {
    ...options,
    name: given
      ? shortened(given, LIMITS.nameLength)
      : shortened(prompt.split('\n', 1).join().trim(), DERIVED_NAME_LENGTH),
    prompt,
    rule: ruleOf(entry, context),
    target: targetOf(entry.target, context, notes),
    channels: options.channels.flatMap((id) => channelFor(id, entry, context, notes)),
  });
  checkOptionsFit(content);
  return { content: withoutIdleZone(content, context.deviceZone), notes };
}

/** Ids differ from one Belfry to the next, so a channel is also known by its name. */
function channelFor(
  id: string,
  { channelNames }: Entry,
  { channels }: ContentContext,
  notes: Text[],
): string[] {
  if (!channels || channels.some((channel) => channel.id === id)) return [id];
  const name = channelNames?.[id] ?? id;
  const [found, other] = channels.filter((channel) => folded(channel.name) === folded(name));
  if (found && !other) return [found.id];
  notes.push(importNotes.channelDropped(name));
  return [];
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

function targetOf(
  target: Target,
  { workspace: fallback, folder = fallback }: ContentContext,
  notes: Text[],
): Target {
  if (target.kind === 'existing') notes.push(importNotes.existingConversation);
  if (!('workspace' in target)) return target;
  if (target.workspace.trim() === '') {
    notes.push(importNotes.noWorkspace(fallback));
    return { ...target, workspace: fallback };
  }
  // A full path stays as it is, even one of another system.
  const path = expandHome(target.workspace.trim());
  return { ...target, workspace: win32.isAbsolute(path) ? path : resolve(folder, path) };
}
