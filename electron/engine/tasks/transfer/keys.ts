import type { Channel } from '../../../../shared/channel';
import { givenFields } from '../../../../shared/given-fields';
import type { TaskContent } from '../../../../shared/task';
import { givenBy, inZone } from '../../../../shared/task/flags/task-flags';
import { whenWords } from '../../../../shared/task/when-words';
import { withEventRead } from '../../../../shared/task/read-rule';
import { leaderOf } from '../../../../shared/task/events';
import type { Rule } from '../../../../shared/task/rule';
import type { Holds } from './holds';

/** What ids are called. */
export interface Names {
  channels: Channel[];
  task: (id: string) => string;
}

export type Keys = Record<string, string | number | boolean | string[]>;

/** A task as front matter says it. What is at its default is left out. */
export function keysOf(
  { pausedUntil, skipped, ...content }: TaskContent & Holds,
  names: Names,
): Keys {
  const { rule } = content;
  const local = (instant: string): string => inZone(instant, rule.zone);
  const channelName = (id: string): string => {
    const { name = id } = names.channels.find((channel) => channel.id === id) ?? {};
    return names.channels.filter((channel) => channel.name === name).length === 1 ? name : id;
  };
  return givenFields({
    ...givenBy({
      ...content,
      rule: withLeaderNamed(rule, names),
      channels: content.channels.map(channelName),
    }),
    paused:
      pausedUntil === null ? undefined : pausedUntil === 'resumed-by-hand' || local(pausedUntil),
    skip: skipped.length > 0 ? skipped.map(local) : undefined,
  });
}

/** Unless the name would be misread, as one that ends in "ends" would. */
function withLeaderNamed(rule: Rule, names: Names): Rule {
  if (rule.kind !== 'after-task') return rule;
  const named = { ...rule, taskId: names.task(rule.taskId) };
  const read = withEventRead({ kind: 'text', text: whenWords(named) });
  return leaderOf(read as Rule) === named.taskId ? named : rule;
}
