// The replies that both dialects give in the same shape. Unknown fields are dropped.
import * as z from 'zod';
import { HostRefusal } from '../host';

export function readReply<T extends z.ZodType>(schema: T, reply: unknown): z.output<T> {
  const parsed = schema.safeParse(reply);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join('.') || 'its top';
  throw new HostRefusal('unexpected-reply', `DSH's reply has an unknown form at ${field}`);
}

/** A field that a host may lack, or may have changed the form of. */
export const lenient = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> =>
  schema.optional().catch(undefined);

export const modelSelectionSchema = z
  .object({ provider: z.string(), model: z.string(), reasoningEffort: lenient(z.string()) })
  .transform(({ reasoningEffort, ...model }) => ({ ...model, effort: reasoningEffort ?? null }));

/** What DSH derives from a session's log. */
export const projectionsSchema = z.object({
  asOfSeq: lenient(z.number()),
  values: z.object({
    title: lenient(z.string()),
    agentPreset: lenient(z.string()),
    workingDirectory: lenient(z.string()),
    permissions: lenient(z.object({ currentValue: z.string() })),
    contextPressure: lenient(z.object({ pressureTokens: z.number() })),
    modelSelection: lenient(
      z.object({ lastUsed: lenient(modelSelectionSchema), next: lenient(modelSelectionSchema) }),
    ),
    sessionListMetadata: lenient(z.object({ blank: z.boolean() })),
    subagent: lenient(z.object({ mode: z.string() })),
  }),
});
export type Projections = z.output<typeof projectionsSchema>['values'];

const workspaceSchema = z
  .object({ workspaceId: z.string(), path: z.string(), title: z.string() })
  .transform(({ workspaceId, ...workspace }) => ({ id: workspaceId, ...workspace }));
export const createdWorkspaceSchema = z.object({ workspace: workspaceSchema });
export const workspacesSchema = z.object({
  items: z.array(workspaceSchema),
  archivedSessionIds: z.array(z.string()),
});

const sessionSchema = z.object({
  sessionId: z.string(),
  updatedAt: z.number(),
  running: z.boolean(),
  blank: lenient(z.boolean()),
  cwd: lenient(z.string()),
  origin: lenient(z.string()),
  parentSessionId: lenient(z.string()),
  agentPreset: lenient(z.string()),
  projections: lenient(projectionsSchema),
});
export type Session = z.output<typeof sessionSchema>;
export const sessionsSchema = z.object({ items: z.array(sessionSchema) });
export const createdSessionSchema = z.object({ sessionId: z.string() });

export const presetsSchema = z.object({
  presets: z.array(
    z.object({
      id: z.string(),
      name: lenient(z.string()),
      trust: lenient(z.string()),
      broken: z.unknown().optional(),
    }),
  ),
});

const modelSchema = z.object({
  id: z.string(),
  name: lenient(z.string()),
  reasoning: lenient(z.object({ efforts: z.array(z.object({ id: z.string() })) })),
});
export const modelsSchema = z.object({
  groups: z.array(z.object({ id: z.string(), models: z.array(modelSchema) })),
});

export const settingsSchema = z.object({
  namespaces: z.array(
    z.object({
      ns: z.string(),
      revision: z.number(),
      value: z.unknown().optional(),
      user: z.unknown().optional(),
    }),
  ),
});

export const commandSuccessSchema = z.object({ result: z.object({ kind: z.literal('success') }) });

export const jobsSchema = z.array(
  z.object({
    id: z.string(),
    status: z.string(),
    owner: lenient(z.string()),
  }),
);
export type Job = z.output<typeof jobsSchema>[number];
