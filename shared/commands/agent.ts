import * as z from 'zod';
import { DAY_FILTERS } from '../calendar/schedule';
import { runInputSchema } from '../run';
import { identifier } from '../schemas';
import { AGENT_OPTIONS } from '../task';
import { ruleInputSchema } from '../task/rule';
import { mutation, query } from './define';

/** Every result lands in a model's context. */
export const MOST_LISTED = 100;

/** The call as DSH has it pending. Who is asking follows from this, and never from a claim. */
const toolCall = z.strictObject({
  name: z.string(),
  arguments: z.unknown(),
  /** It came with a token of the user's, and not with the one that any run can read. */
  isUsers: z.boolean(),
});
export type ToolCall = z.output<typeof toolCall>;

const clearable = <Schema extends z.ZodType>(schema: Schema) =>
  schema.or(z.literal(false)).optional();

/** What an agent says of a task. The values are checked once they have been merged into it. */
const wish = z.strictObject({
  name: z.string().optional(),
  prompt: z.string().optional(),
  rule: z.strictObject({
    pattern: ruleInputSchema.optional(),
    zone: z.string().optional(),
    days: z.enum(DAY_FILTERS).optional(),
    end: clearable(z.string()),
    count: clearable(z.number()),
    activeHours: clearable(z.strictObject({ from: z.string(), to: z.string() })),
  }),
  /** `existing` is the caller's own conversation. */
  target: z.enum(['new', 'existing', 'notification']).optional(),
  workspace: z.string().optional(),
  options: z.partialRecord(z.enum(AGENT_OPTIONS), z.unknown()),
});
export type Wish = z.output<typeof wish>;

const oneTask = { toolCall, id: identifier };
const told = z.custom<object>();

/** All that an agent can reach. The window and the HTTP API have none of these. */
export const agentCommands = {
  'agent.create': mutation('Creates a task, or proposes it.', { toolCall, wish }, told),
  'agent.update': mutation(
    'Changes, pauses or resumes a task, or proposes to.',
    { ...oneTask, wish: wish.optional(), status: z.enum(['active', 'paused']).optional() },
    told,
  ),
  'agent.run': mutation(
    'Runs a task now, or proposes to.',
    { ...oneTask, input: runInputSchema.optional() },
    told,
  ),
  'agent.remove': mutation('Deletes a task, or proposes to.', oneTask, told),
  'agent.list': query(
    'Tasks, as far as the caller may know them.',
    {
      toolCall,
      all: z.boolean().optional().describe('Also the names and rules of tasks elsewhere.'),
      offset: z.int().min(0).default(0),
    },
    told,
  ),
  'agent.get': query('One task, as far as the caller may know it.', oneTask, told),
  'agent.runs': query(
    "The latest runs within the caller's reach.",
    {
      toolCall,
      id: identifier.optional().describe('Only the runs of this task.'),
      unread: z.boolean().optional(),
      limit: z.int().min(1).max(MOST_LISTED).default(20),
    },
    told,
  ),
  'agent.answer': query("One run's answer.", { toolCall, runId: identifier }, told),
  'agent.markRead': mutation(
    "Marks runs within the caller's reach as read.",
    { toolCall, ids: z.array(identifier).min(1).max(MOST_LISTED) },
    told,
  ),
};

type AgentCommandName = keyof typeof agentCommands;

/** A command's name with its input, but for the tool call. */
export type AgentRequest = {
  [Name in AgentCommandName]: [
    Name,
    Omit<z.input<(typeof agentCommands)[Name]['input']>, 'toolCall'>,
  ];
}[AgentCommandName];
