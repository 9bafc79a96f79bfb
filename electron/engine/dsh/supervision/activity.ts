import type { RunSummary } from '../../../../shared/run';
import { MINUTE } from '../../../../shared/time';
import type { Ledger } from '../../store/ledger';
import type { Host } from '../host';

/** Someone who wrote this recently may be reading the answer, or typing the next message. */
const RECENT = 30 * MINUTE;
const LATEST_RUNS = 500;

/** Whether a turn is running that is not known to be one of Belfry's runs. */
export async function userIsWorking(host: Host, ledger: Ledger): Promise<boolean> {
  const running = (await host.conversations()).filter((each) => each.running);
  const runs = ledger.runs.open().map(({ run }) => run);
  return (await lastRequests(host, running)).some((id) => !isOfRun(id, runs));
}

/** Whether any turn is running, or the user has written lately. */
export async function isInUse(host: Host, ledger: Ledger, startedAt: number): Promise<boolean> {
  const conversations = await host.conversations();
  if (conversations.some((each) => each.running)) return true;
  const since = Math.max(startedAt, Date.now() - RECENT);
  const recent = conversations.filter((it) => !it.archived && Date.parse(it.updatedAt) > since);
  const runs = ledger.runs.page({ limit: LATEST_RUNS }).items;
  return (await lastRequests(host, recent)).some((id) => id !== null && !isOfRun(id, runs));
}

const isOfRun = (requestId: string | null, runs: RunSummary[]): boolean =>
  requestId !== null && runs.some((run) => run.requestId === requestId);

const lastRequests = (host: Host, conversations: { id: string }[]): Promise<(string | null)[]> =>
  Promise.all(
    conversations.map(async ({ id }) => (await host.conversation(id))?.lastRequestId ?? null),
  );
