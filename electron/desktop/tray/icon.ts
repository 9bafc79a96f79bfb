import type { Overview } from '../../../shared/overview';
import type { RunSummary } from '../../../shared/run';

export type TrayState = 'idle' | 'running' | 'attention' | 'paused' | 'disconnected';

export const isAtWork = ({ state }: Pick<RunSummary, 'state'>): boolean =>
  state === 'delivering' || state === 'running';

export function trayState(overview: Overview): TrayState {
  const { open, counts, notices, proposals, reviews, paused, host } = overview;
  const waitingForUser = counts.unreadProblems + notices.length + proposals.length + reviews.length;
  if (waitingForUser > 0 || open.some(({ state }) => state === 'needs-you')) return 'attention';
  if (open.some(isAtWork)) return 'running';
  if (paused) return 'paused';
  return host.state === 'connected' ? 'idle' : 'disconnected';
}

/** macOS tints an image whose name ends in Template, and finds its @2x twin by itself. */
export function trayIconFile(state: TrayState, platform: NodeJS.Platform): string {
  if (platform === 'darwin') return `${state}Template.png`;
  return platform === 'win32' ? `${state}.ico` : `${state}.png`;
}
