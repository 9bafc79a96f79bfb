import { create } from 'zustand';
import type { Overview } from '../../shared/overview';
import type { Problem } from '../../shared/refusal';
import type { Route } from '../../shared/window';

/** Whether the engine serves this page over HTTP, with no desktop behind it. */
export const inBrowser = globalThis.location?.protocol.startsWith('http') ?? false;

interface AppState {
  /** Null until the first one arrives. No view is drawn before that. */
  overview: Overview | null;
  bootProblem: Problem | null;
  route: Route;
  /** The route took the place of the one before, so Back passes over that. */
  replaced: boolean;
  locale: string;
  platform: string;
  version: string;
}

export const useApp = create<AppState>(() => ({
  overview: null,
  bootProblem: null,
  route: { view: 'inbox' },
  replaced: false,
  locale: navigator.language,
  platform: '',
  version: '',
}));

export function useOverview(): Overview {
  const overview = useApp((state) => state.overview);
  if (!overview) throw new Error('A view was drawn before the first overview.');
  return overview;
}
