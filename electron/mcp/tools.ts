import * as z from 'zod';
import { agentCommands, type AgentRequest } from '../../shared/commands/agent';
import { identifier } from '../../shared/schemas';
import { validate } from '../../shared/validate';
import { createArguments, oneTaskArguments, updateArguments } from './arguments';
import { mistake } from './mistake';
import { wishFrom } from './wish';

export interface Tool<Input extends z.ZodObject = z.ZodObject, Args = unknown> {
  description: string;
  readOnly: boolean;
  input: Input;
  translate(args: Args): AgentRequest;
}

/** Gives the tool only arguments that its schema has passed. */
const tool = <Input extends z.ZodObject>(typed: Tool<Input, z.output<Input>>): Tool => ({
  ...typed,
  translate: (args) => typed.translate(validate(typed.input, args)),
});

const CONSENT =
  'If the result says proposed, nothing has happened until the user confirms it in Belfry.';

export const TOOLS: Record<string, Tool> = {
  automation_create: tool({
    description: `Schedules a task with Belfry, once or repeatedly. Use it whenever the user wants something done later or regularly. A read-only task in this workspace starts at once; anything more is proposed. ${CONSENT}`,
    readOnly: false,
    input: createArguments,
    translate(args) {
      const wish = wishFrom(args);
      if (!wish.rule.pattern) throw mistake('when', 'Give the schedule as when, cron or kind.');
      return ['agent.create', { wish }];
    },
  }),
  automation_update: tool({
    description: `Changes the given fields of a scheduled task, or pauses or resumes it with status. Resuming also starts an until_done task again. ${CONSENT}`,
    readOnly: false,
    input: updateArguments,
    translate({ id, status, ...args }) {
      const wish = Object.keys(args).length > 0 ? wishFrom(args) : undefined;
      if (!status && !wish) throw mistake('id', 'Give a field to change.');
      return ['agent.update', { id, status, wish }];
    },
  }),
  automation_run_now: tool({
    description: `Runs a scheduled task once, now. automation_runs gives the result later. ${CONSENT}`,
    readOnly: false,
    input: oneTaskArguments.extend({
      input: z.string().optional().describe('Text that this run is given as data, such as a log.'),
    }),
    translate: (args) => ['agent.run', args],
  }),
  automation_delete: tool({
    description: `Deletes a scheduled task and its records. ${CONSENT}`,
    readOnly: false,
    input: oneTaskArguments,
    translate: (args) => ['agent.remove', args],
  }),
  automation_list: tool({
    description: "Lists this workspace's scheduled tasks, the soonest due first.",
    readOnly: true,
    input: agentCommands['agent.list'].input.omit({ toolCall: true }),
    translate: (args) => ['agent.list', args],
  }),
  automation_view: tool({
    description: 'Shows one scheduled task with its prompt.',
    readOnly: true,
    input: oneTaskArguments,
    translate: (args) => ['agent.get', args],
  }),
  automation_runs: tool({
    description:
      "Lists the latest runs of this workspace's scheduled tasks, each with the start of its answer. With run_id, gives that run's answer.",
    readOnly: true,
    input: agentCommands['agent.runs'].input
      .omit({ toolCall: true })
      .extend({ run_id: identifier.optional() }),
    translate: ({ run_id: runId, ...query }) =>
      runId === undefined ? ['agent.runs', query] : ['agent.answer', { runId }],
  }),
  automation_mark_read: tool({
    description: 'Marks runs as read, once the user has been told of them.',
    readOnly: false,
    input: z.strictObject({ run_ids: agentCommands['agent.markRead'].input.shape.ids }),
    translate: ({ run_ids: ids }) => ['agent.markRead', { ids }],
  }),
};
