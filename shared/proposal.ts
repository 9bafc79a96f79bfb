import * as z from 'zod';
import { instant, textSchema } from './schemas';
import { taskContentSchema } from './task';

/** What an agent asked for and only the user may grant. */
export const proposalSchema = z.object({
  id: z.string(),
  action: z.enum(['create', 'update', 'pause', 'resume', 'run', 'remove']),
  taskId: z.string(),
  taskName: z.string(),
  /** Accepting is refused once the task has moved on from this revision. */
  taskRevision: z.number(),
  /** The task as it would be, for `create` and `update`. */
  content: taskContentSchema.nullable(),
  /** What a `run` would be given. */
  input: z.string().nullable().default(null),
  /** All that it would grant, if that is little enough for a notification or a menu. */
  gist: z
    .object({ name: z.string(), terms: textSchema, prompt: z.string() })
    .nullable()
    .default(null),
  conversationId: z.string().nullable(),
  proposedAt: instant,
});
export type Proposal = z.output<typeof proposalSchema>;
