import * as z from 'zod';
import { givenFields } from '../../../../shared/given-fields';
import { same } from '../../../../shared/same';
import { DEFAULT_OPTIONS, isSet, OPTION_NAMES, type Task } from '../../../../shared/task';
import { idFrom } from '../../runs/ids';
import type { Entry, Source } from './sources/source';

// A task may have been edited in the file, here, or both. A digest of each field, taken when the
// two last agreed, tells which fields the file has something new to say of.

const digestsSchema = z.record(z.string(), z.string());
type Digests = z.output<typeof digestsSchema>;

/** What an export notes of each task. */
export const stampSchema = z.object({ updatedAt: z.string(), digests: digestsSchema });
export type Stamp = z.output<typeof stampSchema>;

/** What an import notes of each entry. */
export const seenSchema = z.object({
  source: z.string(),
  digests: digestsSchema,
  stamp: stampSchema.optional(),
  wasPaused: z.boolean(),
});
export type Seen = z.output<typeof seenSchema>;

export function digestsOf(entry: Entry, { isOwn }: Pick<Source, 'isOwn'>): Digests {
  const { name, prompt, target, state, pausedUntil, skipped } = entry;
  const options = { ...DEFAULT_OPTIONS, ...givenFields(entry.options) };
  const fields = {
    name,
    prompt,
    // Other schedulers move these along with each run, and are paused so that Belfry can take over.
    rule: isOwn ? entry.rule : { ...entry.rule, start: undefined, anchor: undefined },
    pausedUntil: isOwn && state === 'paused' ? (pausedUntil ?? true) : undefined,
    skipped: skipped?.length ? skipped : undefined,
    target,
    ...Object.fromEntries(
      OPTION_NAMES.filter((each) => isSet(options, each)).map((each) => [each, options[each]]),
    ),
  };
  return Object.fromEntries(
    Object.entries(givenFields(fields)).map(([field, value]) => [
      field,
      idFrom(JSON.stringify(value)).slice(0, 8),
    ]),
  );
}

const differing = (left: Digests, right: Digests): string[] =>
  Object.keys({ ...left, ...right }).filter((field) => left[field] !== right[field]);

/** Says of each field whether the entry's value is to replace that of the task that is here. */
export function editedFields(
  entry: Entry,
  source: Source,
  here: Task,
  seen: Seen | undefined,
): (field: string) => boolean {
  const { stamp } = entry;
  const now = digestsOf(entry, source);
  const among =
    (...fields: string[]) =>
    (field: string): boolean =>
      fields.includes(field);
  if (entry.state === 'finished') return among();
  if (seen?.source !== source.name) {
    const isOlder = stamp && stamp.updatedAt <= here.updatedAt;
    return isOlder ? among(...differing(now, stamp.digests)) : () => source.isOwn === true;
  }
  if (!stamp || same(stamp, seen.stamp)) return among(...differing(now, seen.digests));
  const editedThere = differing(stamp.digests, seen.stamp?.digests ?? seen.digests);
  return among(
    ...differing(now, stamp.digests),
    ...editedThere.filter((field) => field !== 'pausedUntil'),
  );
}
