import * as z from 'zod';
import { identifier } from '../../shared/schemas';
import { AGENT_OPTIONS, PERMISSIONS, type OptionWith } from '../../shared/task';
import type { OptionEdits } from '../../shared/task/edit';
import { editOf, fieldsOf, type OptionField } from '../../shared/task/fields';
import { mistake } from './mistake';

/** An option's arguments, and the edit that they spell once any of them is given. */
interface Spelling<Edit = unknown> {
  shape: Record<string, z.ZodType>;
  read: (args: Record<string, unknown>) => Edit;
}

const spelled = <Shape extends Record<string, z.ZodType>, const Edit>(
  shape: Shape,
  read: (args: z.output<z.ZodObject<Shape>>) => Edit,
): Spelling<Edit> => ({ shape, read: read as Spelling<Edit>['read'] });

type AgentOption = (typeof AGENT_OPTIONS)[number];
type Spellings = { [Name in AgentOption]: Spelling<OptionEdits[Name]> };

/** The custom options, and those that the plugins spell in a way of their own. */
const OWN_SPELLINGS: Partial<Spellings> &
  Pick<Spellings, OptionWith<{ kind: 'custom'; agent: true }>> = {
  timing: spelled(
    { off_peak: z.boolean().describe("Wait for DeepSeek's cheaper hours.") },
    (args) => ({ offPeak: args.off_peak }),
  ),
  permission: spelled(
    {
      permission: z
        .enum([...PERMISSIONS, 'full-access'])
        .describe('Default: read-only. full-access is never granted.'),
    },
    ({ permission }) => {
      if (permission !== 'full-access') return permission;
      throw mistake('permission', 'A scheduled task can have workspace-write at most.');
    },
  ),
  model: spelled(
    {
      provider: z.string().optional().describe('With model, pins the model.'),
      model: z.string().optional().describe("Default: DSH's default model."),
      reasoning_effort: z.string().optional().describe('The effort of the pinned model.'),
    },
    ({ provider, model, reasoning_effort: effort }) => ({ provider, model, effort }),
  ),
  channels: spelled(
    {
      channels: z
        .array(identifier)
        .describe('Names of webhook channels that the user has set up, to send outcomes to.'),
    },
    (args) => args.channels,
  ),
  copy: spelled(
    {
      copy: z.array(z.string()).describe('Ignored files to bring into the worktree, such as .env.'),
    },
    (args) => args.copy,
  ),
  allowTools: spelled(
    { allow_tools: z.array(z.string()).describe('More tools: names, goals, or mcp:SERVER.') },
    (args) => args.allow_tools,
  ),
  denyTools: spelled(
    { deny_tools: z.array(z.string()).describe('Tools to withhold: names, shell, or web.') },
    (args) => args.deny_tools,
  ),
  overlap: spelled(
    {
      max_concurrent_runs: z
        .int()
        .min(1)
        .describe('A task never overlaps itself. Above 1, a run that is due meanwhile waits.'),
    },
    (args) => (args.max_concurrent_runs > 1 ? 'queue' : 'skip'),
  ),
  timeoutSeconds: spelled(
    { timeout_minutes: z.int().describe('Default: 30.') },
    (args) => args.timeout_minutes * 60,
  ),
};

/** Any other option is one argument: its first field, in snake case. Empty text clears it. */
export function spellingOf(name: AgentOption): Spelling {
  const own = OWN_SPELLINGS[name];
  if (own) return own;
  const [field] = fieldsOf(name) as [OptionField];
  const key = [name, field.part ?? []].flat().join('_').replace(/[A-Z]/g, '_$&').toLowerCase();
  const schema = field.schema instanceof z.ZodString ? z.string() : field.schema;
  return {
    shape: { [key]: schema.describe([`${field.about.en}.`, field.hint?.en].join(' ').trim()) },
    read: (args) => editOf(field, args[key] === '' ? null : args[key]),
  };
}

export const optionArguments = Object.fromEntries(
  AGENT_OPTIONS.flatMap((name) => Object.entries(spellingOf(name).shape)).map(([key, schema]) => [
    key,
    schema.optional(),
  ]),
) as object;
