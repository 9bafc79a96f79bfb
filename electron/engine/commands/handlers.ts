import type { commands } from '../../../shared/commands';
import type { agentHandlers } from './agent';
import { appHandlers } from './app';
import { channelHandlers } from './channels';
import { costHandlers } from './costs';
import { fileHandlers } from './files';
import type { Handlers } from './handler';
import { hookHandlers } from './hooks';
import { hostHandlers } from './host';
import { nameHandlers } from './names';
import { proposalHandlers } from './proposals';
import { reviewHandlers } from './reviews';
import { runHandlers } from './runs';
import { stepHandlers } from './steps';
import { taskHandlers } from './tasks';
import { tokenHandlers } from './tokens';
import { transferHandlers } from './transfer';
import { webHandlers } from './web';

type PartsOf<Group extends (parts: never) => unknown> = Parameters<Group>[0];

/** Each group of handlers declares what it uses. */
export type HandlerParts = PartsOf<typeof taskHandlers> &
  PartsOf<typeof runHandlers> &
  PartsOf<typeof costHandlers> &
  PartsOf<typeof stepHandlers> &
  PartsOf<typeof appHandlers> &
  PartsOf<typeof hookHandlers> &
  PartsOf<typeof hostHandlers> &
  PartsOf<typeof reviewHandlers> &
  PartsOf<typeof channelHandlers> &
  PartsOf<typeof transferHandlers> &
  PartsOf<typeof fileHandlers> &
  PartsOf<typeof tokenHandlers> &
  PartsOf<typeof webHandlers> &
  PartsOf<typeof agentHandlers>;

export function allHandlers(parts: HandlerParts): Handlers<typeof commands> {
  return {
    ...taskHandlers(parts),
    ...runHandlers(parts),
    ...costHandlers(parts),
    ...stepHandlers(parts),
    ...hookHandlers(parts),
    ...nameHandlers(parts),
    ...appHandlers(parts),
    ...hostHandlers(parts),
    ...reviewHandlers(parts),
    ...channelHandlers(parts),
    ...proposalHandlers(parts.consent),
    ...transferHandlers(parts),
    ...fileHandlers(parts),
    ...tokenHandlers(parts),
    ...webHandlers(parts),
  };
}
