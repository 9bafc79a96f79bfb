import * as z from 'zod';
import { identifier, instant } from '../schemas';
import { mutation, query, revelation } from './define';

const name = z.string().trim().min(1).max(100);

export const tokenSchema = z.strictObject({
  id: identifier,
  kind: z.enum(['api', 'browser']).default('api'),
  name: name.nullable(),
  createdAt: instant,
  lastUsedAt: instant.nullable().describe('To within an hour.'),
});
export type Token = z.output<typeof tokenSchema>;

export const tokenCommands = {
  'tokens.create': revelation(
    'Makes a token for this API, which cannot be shown again. Without a name, it gives the same one until Belfry restarts.',
    { name: name.optional() },
    tokenSchema.extend({ token: z.string() }),
  ),
  'tokens.list': query(
    'Lists the valid tokens, and the browsers that are logged in.',
    {},
    z.array(tokenSchema),
  ),
  'tokens.revoke': mutation(
    'Ends these tokens at once, and lists those that remain.',
    { ids: z.array(identifier) },
    z.array(tokenSchema),
  ),
};
