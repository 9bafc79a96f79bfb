import { create } from 'zustand';
import type { Text } from '../../shared/text';
import type { Login } from '../../shared/web';

interface Session {
  login: Login | null;
  state: 'starting' | 'live' | 'lost' | 'logged-out';
  /** Why the last login link did not work. */
  problem: Text | null;
}

export const useSession = create<Session>(() => ({
  login: null,
  state: 'starting',
  problem: null,
}));
