import type { HostStatus } from '../../../../shared/host';
import { LoginNeeded } from '../connect';
import { HostGone, HostRefusal, type Host } from '../host';
import type { Candidate } from './candidates';
import type { Logins } from './logins';
import { linkProblems } from './messages';

/** Why there is no connection. */
export type Absence = Pick<HostStatus, 'state' | 'origin' | 'problem'>;

/** Connects to the first candidate at which a host answers. */
export async function search(candidates: Candidate[], logins: Logins): Promise<Host | Absence> {
  let locked: string | null = null;
  const silent = new Set<string>();
  for (const candidate of candidates) {
    const { origin } = candidate;
    // A host that wants a login is still the host, though a later candidate may hold its token.
    if (silent.has(origin) || (locked !== null && locked !== origin)) continue;
    try {
      return await logins.open(candidate);
    } catch (error) {
      if (error instanceof LoginNeeded) locked = origin;
      else if (error instanceof HostGone || error instanceof HostRefusal) silent.add(origin);
      else throw error;
    }
  }
  if (locked !== null) {
    return { state: 'login-needed', origin: locked, problem: linkProblems.loginNeeded(locked) };
  }
  const origin = candidates.find((each) => each.given)?.origin ?? null;
  const problem = origin === null ? linkProblems.notFound : linkProblems.noAnswer(origin);
  return { state: 'unreachable', origin, problem };
}
