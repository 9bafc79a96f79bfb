import { leaderOf } from './events';
import type { Task } from './task';

/** The store makes a new list at each change, so an index lasts as long as it is right. */
const indexes = new WeakMap<readonly Task[], Map<string | null, Task[]>>();

/** The tasks that follow this one directly. */
export function followersOf(all: readonly Task[], taskId: string): Task[] {
  const index = indexes.get(all) ?? Map.groupBy(all, ({ rule }) => leaderOf(rule));
  indexes.set(all, index);
  return index.get(taskId) ?? [];
}
