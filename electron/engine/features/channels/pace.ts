/** A service takes this many sends within this time. */
export interface Limit {
  sends: number;
  withinMs: number;
}

/** How long until one more send is within every limit. `sentAt` is in order of time. */
export function waitBeforeSending(limits: Limit[], sentAt: number[], now: number): number {
  const waits = limits.map(({ sends, withinMs }) => {
    const oldest = sentAt.at(-sends) ?? -Infinity;
    // A clock that was set back must not stretch the wait.
    return oldest > now + withinMs ? 0 : Math.min(oldest + withinMs - now, withinMs);
  });
  return Math.max(0, ...waits);
}

/** `sentAt` with one more, and without those that no limit looks at. */
export const withSend = (limits: Limit[], sentAt: number[], now: number): number[] =>
  [...sentAt.map((at) => Math.min(at, now)), now].slice(
    -Math.max(1, ...limits.map(({ sends }) => sends)),
  );
