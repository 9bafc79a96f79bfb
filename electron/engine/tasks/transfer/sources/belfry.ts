import * as z from 'zod';
import { taskDraftSchema } from '../../../../../shared/commands/tasks';
import { instant } from '../../../../../shared/schemas';
import { validate } from '../../../../../shared/validate';
import { stampSchema } from '../edits';
import { switchOff } from '../messages';
import { permissionOf, type Entry, type Source } from './source';

export const EXPORT_FORMAT = 'belfry-tasks';
export const EXPORT_VERSION = 1;

const rowSchema = taskDraftSchema.extend({
  permission: z.string().default('read-only'),
  paused: z.boolean().default(false),
  pausedUntil: instant.nullish(),
  skipped: z.array(instant).optional(),
  undelivered: z.boolean().optional(),
  channelNames: z.record(z.string(), z.string()).optional(),
  exported: stampSchema.optional().catch(undefined),
});

export function readExported(raw: unknown): Entry {
  const row = validate(rowSchema, withoutUnknownKeys(rowSchema, raw));
  const {
    name,
    prompt,
    rule,
    target,
    paused,
    pausedUntil,
    skipped,
    undelivered,
    channelNames,
    exported,
    ...options
  } = row;
  const { permission, notes } = permissionOf(options.permission);
  return {
    name,
    prompt,
    rule,
    target,
    options: { ...options, permission },
    state: paused ? 'paused' : 'active',
    pausedUntil: (paused && pausedUntil) || undefined,
    skipped,
    isUndelivered: undelivered,
    channelNames,
    stamp: exported,
    notes,
  };
}

export const belfry: Source = {
  name: 'Belfry',
  isOwn: true,
  switchOff: switchOff.otherBelfry,
  read: readExported,
};

/** Commands refuse a key that they do not know; an import passes over it, at any depth. */
function withoutUnknownKeys(schema: z.ZodType, value: unknown): unknown {
  const copy = structuredClone(value);
  for (const issue of schema.safeParse(copy).error?.issues ?? []) {
    if (issue.code !== 'unrecognized_keys') continue;
    const holder = issue.path.reduce<unknown>(
      (part, key) => Reflect.get(part as object, key),
      copy,
    );
    for (const key of issue.keys) Reflect.deleteProperty(holder as object, key);
  }
  return copy;
}
