import { isPaused } from '../../../../shared/task';
import { isOnHold, type Cursors } from '../../store/cursors';
import type { Stores } from '../../store/stores';
import { claimEach, lost, PAUSED, type RunStarter, type Trigger } from '../trigger';
import { bootInstant } from './boot-instant';

/** Runs a task once per boot. The boot is the occurrence, so a second start claims nothing. */
export const boot = (
  stores: Pick<Stores, 'tasks' | 'settings' | 'ledger' | 'log'>,
  cursors: Cursors,
  runs: RunStarter,
): Trigger => ({
  start(now) {
    const atBoot = stores.tasks.all().filter(({ rule }) => rule.kind === 'reboot');
    const bootedAt = bootInstant(stores.ledger, now, atBoot.length > 0);
    const cause = { trigger: 'boot', occurrence: bootedAt } as const;
    claimEach(stores, atBoot, (task) => {
      if (Date.parse(task.activeSince) >= bootedAt) return;
      if (isOnHold(task, cursors.of(task, now), now)) return;
      if (bootedAt <= cursors.unknownThrough(task, now))
        runs.record(task, cause, lost(task, now - bootedAt));
      else if (isPaused(stores.settings.current.pausedUntil, now)) runs.record(task, cause, PAUSED);
      else runs.start(task, cause);
    });
  },
});
