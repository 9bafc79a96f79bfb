import type { tokenCommands } from '../../../shared/commands/tokens';
import type { Stores } from '../store/stores';
import type { Handlers } from './handler';

export function tokenHandlers({ tokens }: Pick<Stores, 'tokens'>): Handlers<typeof tokenCommands> {
  return {
    'tokens.create': ({ name = null }) => tokens.create(name, Date.now()),
    'tokens.list': () => tokens.list(),
    'tokens.revoke'({ ids }) {
      tokens.revoke(ids);
      return tokens.list();
    },
  };
}
