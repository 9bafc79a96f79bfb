import * as z from 'zod';
import { LIMITS } from '../limits';
import { RUN_STATES, runSchema, runSummarySchema } from '../run';
import { identifier } from '../schemas';
import { stepSchema } from '../step';
import { written } from '../task/written';
import { mutation, query } from './define';

export const stepCommands = {
  'runs.steps': query(
    'What a run has said and done, oldest first.',
    {
      id: identifier,
      after: z.int().min(0).default(0).describe('The number of the last step that you have.'),
      state: z
        .enum(RUN_STATES)
        .optional()
        .describe('With no later step, waits up to 25 seconds for news of a run in this state.'),
    },
    z.object({
      items: z.array(stepSchema),
      steering: z.array(z.string()).describe('Your words that the agent has yet to read.'),
      run: runSummarySchema,
    }),
  ),
  'runs.steer': mutation(
    'Gives words to the agent of a run that is at work. It reads them before its next step. Until then, the same words are not given twice.',
    { id: identifier, text: written(LIMITS.promptLength) },
    runSchema,
  ),
  'runs.diff': query(
    'What a pending request to write would change in the file as it is now. Null if that cannot be told.',
    { id: identifier, request: identifier },
    z.string().nullable(),
  ),
};
