import type { proposalCommands } from '../../../shared/commands/proposals';
import type { Consent } from '../tasks/proposals';
import type { Handlers } from './handler';

export const proposalHandlers = (consent: Consent): Handlers<typeof proposalCommands> => ({
  'proposals.accept': ({ id }) => consent.accept(id).then(() => null),
  'proposals.reject': ({ id }) => consent.reject(id).then(() => null),
});
