import * as z from 'zod';
import { written } from './written';

const workspace = written(4096);
const limit = z.int().min(1).optional();

export const targetSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('new'), workspace }),
  z.strictObject({ kind: z.literal('existing'), conversationId: written(200) }),
  z.strictObject({
    kind: z.literal('rolling'),
    workspace,
    /** The conversation is renewed when any of these is reached. */
    renewAfter: z.strictObject({ runs: limit, days: limit, tokens: limit }),
  }),
  z.strictObject({ kind: z.literal('notification') }),
]);
export type Target = z.output<typeof targetSchema>;

export function workspaceOf(target: Target): string | null {
  return 'workspace' in target ? target.workspace : null;
}
