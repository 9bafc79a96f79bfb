import * as z from 'zod';
import { instant, textSchema } from './schemas';

/** Something to tell the user that is not the outcome of a run. It stays until it is dismissed. */
export const noticeSchema = z.object({
  /** Raising the same id again tells nobody twice. */
  id: z.string(),
  /** Decides which action is offered beside it. */
  kind: z.enum([
    'storage',
    'login',
    'start-host',
    'host',
    'task-paused',
    'task-blocked',
    'calendar',
    'token-limit',
    'cost-limit',
    'no-price',
    'agent-task',
    'proposal',
    'send-failed',
    'landed',
    'not-landed',
    'port',
    'release',
    'system',
  ]),
  title: textSchema,
  body: textSchema,
  taskId: z.string().nullable(),
  /** The run whose review it is about. */
  runId: z.string().optional(),
  /** The page of a release. */
  url: z.string().optional(),
  raisedAt: instant,
});
export type Notice = z.output<typeof noticeSchema>;
