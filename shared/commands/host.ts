import * as z from 'zod';
import {
  conversationSummarySchema,
  hostStatusSchema,
  modelCatalogSchema,
  modelChoiceSchema,
  presetSchema,
  workspaceSchema,
} from '../host';
import { identifier, textSchema } from '../schemas';
import { mutation, query } from './define';

export const findingSchema = z.object({
  id: z.string(),
  level: z.enum(['ok', 'warning', 'error']),
  message: textSchema,
  advice: textSchema.nullable(),
});
export type Finding = z.output<typeof findingSchema>;

const report = z.object({ ok: z.boolean(), findings: z.array(findingSchema) });

/** What Belfry has added to DSH's configuration. */
const integrations = z.object({ bridge: z.boolean(), tools: z.boolean() });

export const hostCommands = {
  'host.catalog': query(
    "DSH's workspaces, presets and models.",
    {},
    z.object({
      workspaces: z.array(workspaceSchema),
      presets: z.array(presetSchema),
      models: modelCatalogSchema,
    }),
  ),
  'host.tools': query(
    'The tools that DSH gives a preset, those of MCP servers included. Null without the bridge.',
    { preset: identifier.default('standard') },
    z.array(z.object({ name: z.string(), description: z.string() })).nullable(),
  ),
  'host.conversations': query(
    "DSH's conversations, the latest first, without the archived ones.",
    { search: z.string().max(200).optional(), limit: z.int().min(1).max(1000).default(100) },
    z.array(conversationSummarySchema),
  ),
  'host.conversation': query(
    'One conversation, with the permission and model that a run in it would have.',
    { id: identifier },
    z.object({
      id: z.string(),
      title: z.string().nullable(),
      permission: z.string().nullable(),
      model: modelChoiceSchema.nullable(),
      archived: z.boolean(),
      /** Opens it in the user's own browser. Needs the bridge. */
      browserUrl: z.string().nullable(),
    }),
  ),
  'host.connect': mutation(
    'Connects to an address, or to the line that `dsh web` printed. Null: look for a host. `forget` first drops the saved address.',
    { address: z.string().max(10_000).nullable(), forget: z.boolean().optional() },
    hostStatusSchema,
  ),
  'host.start': mutation('Starts DSH now, unless a host is running.', {}, hostStatusSchema),
  'host.integrations': query("What Belfry has added to DSH's configuration.", {}, integrations),
  'host.setBridge': mutation(
    'Installs or removes the bridge plugin.',
    { installed: z.boolean() },
    integrations,
  ),
  'host.setTools': mutation(
    "Adds Belfry's tools to DSH, or removes them.",
    { installed: z.boolean() },
    integrations,
  ),
  doctor: query('What is wrong, and how to mend it.', {}, report),
  'doctor.selfTest': mutation(
    'Runs a harmless task through DSH. The report is safe to share.',
    {},
    report,
  ),
};
