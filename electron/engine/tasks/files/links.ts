import * as z from 'zod';
import type { Shelf } from '../../store/shelf';
import type { Stores } from '../../store/stores';
import { mapInSlices } from '../bulk';

/** Ties a task to the file that it was last applied from. */
const linkSchema = z.object({
  file: z.string(),
  key: z.string().nullable(),
  /** The file names the task by its id. */
  byId: z.boolean(),
  digest: z.string(),
  /** How to know the file's folder again after it has moved; see `moves.ts`. */
  marks: z.object({ folder: z.string().nullable(), git: z.string().nullable() }),
  /** A digest of the rule as written with what it became, so that "in 5 minutes" is read once. */
  rule: z.string(),
  /** The file, or its absence, is why the task is paused. */
  held: z.boolean(),
  /** The task's, when it was applied. */
  revision: z.number(),
});
export type Link = z.output<typeof linkSchema>;

/** By the id of the task. */
export type Links = Map<string, Link>;

export const linkShelf = ({ ledger }: Pick<Stores, 'ledger'>): Shelf<Link> =>
  ledger.shelf('task-files', linkSchema);

/** A link is stored before its task, so a crash can leave one that has none. */
export async function readLinks(stores: Pick<Stores, 'ledger' | 'tasks'>): Promise<Links> {
  const shelf = linkShelf(stores);
  const links: Links = new Map();
  await mapInSlices(stores.tasks.all(), ({ id }) => {
    const link = shelf.get(id);
    if (link) links.set(id, link);
  });
  return links;
}
