import { readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { MINUTE, SECOND } from '../../../../shared/time';

const SETTLE = 50;
const WHILE_UNSETTLED = 2 * SECOND;
const GUARD_TICK = MINUTE;

/**
 * Calls `check` when another host may have appeared on `dshHome`, one call at a time, and again
 * shortly while it returns false. A DSH rewrites its profile's root file as its first step, well
 * before it touches any data; the slow tick is for one that does not.
 */
export function lookOutForRivals(
  dshHome: string,
  check: () => Promise<boolean>,
  signal: AbortSignal,
): void {
  const watched = new Set(['node_modules']);
  let timer: NodeJS.Timeout | undefined;
  let checking = Promise.resolve();
  let stirred = false;

  function checkIn(delay: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      checking = checking.then(async () => {
        stirred = false;
        if (signal.aborted) return;
        watchProfiles();
        const settled = await check();
        if (!stirred) checkIn(settled ? GUARD_TICK : WHILE_UNSETTLED);
      });
    }, delay).unref();
  }

  function stir(): void {
    if (!stirred) checkIn(SETTLE);
    stirred = true;
  }

  function watchProfiles(): void {
    const profiles = join(dshHome, 'profiles');
    try {
      for (const name of ['', ...readdirSync(profiles)]) {
        if (watched.has(name)) continue;
        watch(join(profiles, name), { signal, persistent: false }, stir).on('error', stir);
        watched.add(name);
      }
    } catch {
      // There are no profiles yet, or the system is out of watches: the tick remains.
    }
  }

  stir();
}
