import type { commands } from '../../../shared/commands';
import type { Services } from '../services';
import { appHandlers } from './app';
import { extraHandlers } from './extras';
import type { Handlers } from './handler';
import { hostHandlers } from './host';
import { proposalHandlers } from './proposals';
import { runHandlers } from './runs';
import { taskHandlers } from './tasks';
import { transferHandlers } from './transfer';

export function allHandlers(services: Services): Handlers<typeof commands> {
  return {
    ...taskHandlers(services),
    ...runHandlers(services),
    ...appHandlers(services),
    ...hostHandlers(services),
    ...extraHandlers(services),
    ...proposalHandlers(services),
    ...transferHandlers(services),
  };
}
