// A program that a run starts writes files that its command does not name. The first time, such a
// file may as well be the user's. When its like comes again at that point, it is the task's habit.
import * as z from 'zod';
import type { Author, Change } from './authorship';

/** By kind of change, oldest first: the most that a run has made at once, or that the user makes them. */
export const habitsSchema = z.array(
  z.tuple([z.string(), z.union([z.number(), z.literal('user')])]),
);
type Habits = z.output<typeof habitsSchema>;

const KINDS_KEPT = 200;

/** Paths that differ only in a date, a number or a hash are of one kind. */
const kindOf = ({ path, isNew }: Change): string =>
  `${isNew ? 'added' : 'changed'} ${path.replace(/\b[\da-f]{4,}\b|\d+/gi, '#')}`;

/** Leaves `probably-run` only to changes that are a habit. The others may be anyone's. */
export function weighHabits(
  found: Map<Change, Author>,
  before: Habits,
): { authors: Map<Change, Author>; habits: Habits } {
  const [known, learnt] = [new Map(before), new Map(before)];
  const authors = new Map(found);
  const suspects = Map.groupBy(
    found.keys(),
    (it) => found.get(it) === 'probably-run' && kindOf(it),
  );
  for (const [change, author] of found) {
    const kind = kindOf(change);
    if (author === 'user') {
      learnt.delete(kind);
      // More files like those that the user adds are expected at any moment.
      if (change.isNew) learnt.set(kind, 'user');
    } else if (author === 'probably-run') {
      const [usual = 0, count = 0] = [known.get(kind), suspects.get(kind)?.length];
      // With one more than usual, there is no telling which is the user's.
      if (usual !== 'user' && count <= usual) continue;
      authors.set(change, 'anyone');
      if (learnt.get(kind) !== 'user') learnt.set(kind, count);
    }
  }
  return { authors, habits: [...learnt].slice(-KINDS_KEPT) };
}
