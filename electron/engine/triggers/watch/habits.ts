// A program that a run starts writes files that its command does not name. The first time, such a
// file may as well be the user's. When its like comes again at that point, it is the task's habit.
import * as z from 'zod';
import type { Author, Change } from './authorship';

/** By kind of change, oldest first: who has made one. */
export const habitsSchema = z.array(z.tuple([z.string(), z.enum(['run', 'user'])]));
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
  for (const [change, author] of found) {
    const kind = kindOf(change);
    if (author === 'user') {
      learnt.delete(kind);
      // More files like those that the user adds are expected at any moment.
      if (change.isNew) learnt.set(kind, 'user');
    } else if (author === 'probably-run') {
      if (known.get(kind) !== 'run') authors.set(change, 'anyone');
      if (!learnt.has(kind)) learnt.set(kind, 'run');
    }
  }
  return { authors, habits: [...learnt].slice(-KINDS_KEPT) };
}
