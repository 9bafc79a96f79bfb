import type { webCommands } from '../../../shared/commands/web';
import { tokenMessages } from '../../../shared/messages/tokens';
import { invalid } from '../../../shared/refusal';
import { toIso } from '../../../shared/time';
import { LOGIN_LINK_MS, LOGIN_MARK } from '../../../shared/web';
import { isLoopback } from '../../../shared/web-address';
import { newSecret } from '../store/random-secret';
import type { Stores } from '../store/stores';
import { webAddress } from '../store/web-link';
import type { Handlers } from './handler';

type Parts = Pick<Stores, 'tokens' | 'home' | 'settings' | 'listener'>;

export function webHandlers(parts: Parts): Handlers<typeof webCommands> {
  const { tokens, settings, listener } = parts;
  return {
    async 'web.link'({ address, port }) {
      if (address && address !== settings.current.webUrl && !isLoopback(new URL(address)))
        throw invalid('address', tokenMessages.unnamedAddress(address));
      if (port) await listener.moveTo?.(port);
      const [code, expiresAt] = [newSecret(), Date.now() + LOGIN_LINK_MS];
      tokens.loginCodes.add(code, { expiresAt }, Date.now());
      const url = `${address ?? webAddress(parts)}/#/inbox${LOGIN_MARK}${code}`;
      return { url, expiresAt: toIso(expiresAt) };
    },
  };
}
