import * as z from 'zod';
import type { Ledger } from '../../store/ledger';

const recordSchema = z.object({
  pid: z.int().min(2),
  birth: z.string(),
  dshHome: z.string(),
  startedAt: z.number(),
});
export type HostRecord = z.output<typeof recordSchema>;

const KEY = 'host';

/** The host that Belfry started, noted so that the next Belfry can adopt it. */
export function readRecord(ledger: Ledger): HostRecord | null {
  return ledger.shelf('started-host', recordSchema).get(KEY) ?? null;
}

export function writeRecord(ledger: Ledger, record: HostRecord | null): void {
  const shelf = ledger.shelf('started-host', recordSchema);
  if (record) shelf.put(KEY, record);
  else shelf.delete(KEY);
}
