import { uptime } from 'node:os';
import * as z from 'zod';
import { SECOND } from '../../../../shared/time';
import type { Ledger } from '../../store/ledger';
import { readBootId } from './boot-id';

const sightingSchema = z.object({
  bootedAt: z.number(),
  bootId: z.string().nullable().default(null),
  uptimeMs: z.number(),
  seenAt: z.number(),
});
type Sighting = z.output<typeof sightingSchema>;

/** Uptime gives the boot only roughly, so the first estimate stands until there is a new boot. */
export function sightBoot(last: Sighting | undefined, seen: Omit<Sighting, 'bootedAt'>): Sighting {
  const estimate = Math.round(seen.seenAt - seen.uptimeMs);
  if (!last || seen.uptimeMs < last.uptimeMs) return { ...seen, bootedAt: estimate };
  const sameBoot =
    seen.bootId && last.bootId ? seen.bootId === last.bootId : estimate <= last.seenAt;
  return { ...seen, bootedAt: sameBoot ? last.bootedAt : estimate };
}

/** When the machine booted: the very same instant for every start of Belfry in one boot. */
export function bootInstant(ledger: Ledger, now: number, matters: boolean): number {
  const shelf = ledger.shelf('boot', sightingSchema);
  // Elsewhere than on Linux, asking costs the start-up a process.
  const bootId = matters || process.platform === 'linux' ? readBootId() : null;
  const seen = { bootId, uptimeMs: uptime() * SECOND, seenAt: now };
  const sighting = sightBoot(shelf.get('latest'), seen);
  shelf.put('latest', sighting);
  return sighting.bootedAt;
}
