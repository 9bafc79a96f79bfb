import { setTimeout as sleep } from 'node:timers/promises';
import { HostRefusal } from '../host';
import type { Connection } from './connection';
import type { Dialect } from './dialect';

/** DSH writes in batches of 200 ms when nothing forces it to. */
const BATCH_WAIT_MS = 1000;

/** No call saves a session, but asking for the head of its export does so first. */
export async function forceSave(
  connection: Connection,
  dialect: Dialect,
  sessionId: string,
): Promise<void> {
  const query = new URLSearchParams({ sessionId }).toString();
  const { status } = await connection.request('HEAD', `/api/session.export?${query}`);
  if (status === 200) return;
  if (status !== 404 && status !== 501) {
    throw new HostRefusal('not-saved', `DSH could not save the conversation (HTTP ${status})`);
  }
  // This host has no export. If it still has the session after its next batch, that was written.
  await sleep(BATCH_WAIT_MS);
  await dialect.readLog({ sessionId });
}
