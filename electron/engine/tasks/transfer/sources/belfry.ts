import * as z from 'zod';
import { taskDraftSchema } from '../../../../../shared/commands/tasks';
import { contentOf, isPaused, type Task } from '../../../../../shared/task';
import { validate } from '../../../../../shared/validate';
import { switchOff } from '../messages';
import { permissionOf, type Source } from './source';

export const EXPORT_FORMAT = 'belfry-tasks';
export const EXPORT_VERSION = 1;

/** What the user wrote, and nothing that running produced. Proposals are not the user's yet. */
export function exportTasks(tasks: readonly Task[], now: number): Record<string, unknown> {
  return {
    format: EXPORT_FORMAT,
    version: EXPORT_VERSION,
    tasks: tasks
      .filter((task) => !task.proposed)
      .map((task) => ({
        id: task.id,
        ...contentOf(task),
        paused: isPaused(task.pausedUntil, now),
      })),
  };
}

const rowSchema = taskDraftSchema.extend({
  permission: z.string().default('read-only'),
  paused: z.boolean().default(false),
});

export const belfry: Source = {
  name: 'Belfry',
  switchOff: switchOff.otherBelfry,
  read(raw) {
    const row = validate(rowSchema, withoutUnknownKeys(rowSchema, raw));
    const { name, prompt, rule, target, paused, ...options } = row;
    const { permission, notes } = permissionOf(options.permission);
    const state = paused ? 'paused' : 'active';
    return { name, prompt, rule, target, options: { ...options, permission }, state, notes };
  },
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
