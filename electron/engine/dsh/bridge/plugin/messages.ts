import { isSteerId } from '../our-ids';
import type { Message } from './dsh';

export const isPrompt = ({ source }: Message): boolean =>
  (source.kind === 'user' || source.kind === 'schedule') && !isSteerId(source.rpcId);

/** The subagent, goal or job that a notice comes from. */
export const senderOf = ({ source, content }: Message): string | undefined =>
  source.senderSessionId ??
  source.goalId ??
  /^background job (\S+)/.exec(content[0]?.text ?? '')?.[1];
