// What a record says of its run. It needs no schema, so the command line starts without zod.
import type { RunSummary, SendStatus } from './run';
import { verbatim, type Text } from './text';

export const OPEN_STATES = ['waiting', 'delivering', 'running', 'needs-you'] as const;
export const END_STATES = [
  'done',
  'failed',
  'timed-out',
  'cancelled',
  'interrupted',
  'blocked',
  'skipped',
  'missed',
] as const;
export const RUN_STATES = [...OPEN_STATES, ...END_STATES] as const;
export type RunState = (typeof RUN_STATES)[number];
export type EndState = (typeof END_STATES)[number];

/** The ends at which work was wanted and went wrong. */
export const FAILURE_STATES: readonly RunState[] = [
  'failed',
  'timed-out',
  'interrupted',
  'blocked',
];

export const isOpen = (run: { state: RunState }): boolean =>
  (OPEN_STATES as readonly RunState[]).includes(run.state);

/** Whether the user should look into it. */
export const isProblem = (run: Pick<RunSummary, 'state' | 'attention'>): boolean =>
  FAILURE_STATES.includes(run.state) || run.state === 'missed' || run.attention !== null;

/** Whether it found that the thing watched for has happened, and so ended its task. */
export const hasEndedTask = (run: Pick<RunSummary, 'notes'>): boolean =>
  run.notes.includes('ended-task');

/** Whether it goes on in its parent's conversation and folder, without the instruction. */
export const followsOn = ({ trigger }: Pick<RunSummary, 'trigger'>): boolean =>
  trigger === 'continue' || trigger === 'reply';

/** Whether its agent is at work, and can be told more. */
export const canSteer = ({ state }: Pick<RunSummary, 'state'>): boolean =>
  state === 'running' || state === 'needs-you';

/** Whether it has ended, in a conversation where its agent can be told more. */
export const canReply = (run: RunSummary): boolean =>
  !isOpen(run) &&
  run.deliveredAt !== null &&
  run.conversationId !== null &&
  !run.conversationArchived &&
  !run.review?.removed;

/** Whether its agent was cut short, and can be told to carry on. */
export const canContinue = (run: RunSummary): boolean =>
  ['failed', 'timed-out', 'cancelled', 'interrupted'].includes(run.state) && canReply(run);

export const detailOf = (run: Pick<RunSummary, 'detail' | 'detailText'>): Text | null =>
  run.detailText ?? (run.detail ? verbatim(run.detail) : null);

export const errorOf = ({ error, errorText }: SendStatus): Text | null =>
  error === null ? null : (errorText ?? verbatim(error));
