import { Refusal } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import type { Stores } from '../../store/stores';
import { announcedHosts } from '../bridge/folder';
import { usersDshHome, type HomeSources } from '../home';
import { parseAddress, type Address } from './address';
import { leadsElsewhere } from './elsewhere';
import { addressProblems } from './messages';

type Sources = Pick<Stores, 'settings'> & HomeSources;

const USUAL_PORT = '3080';

export interface Candidate extends Address {
  /** The user gave the address, so nothing but the user can give a new token for it. */
  given: boolean;
}

/** The address in BELFRY_DSH_URL, which rules out every other. */
export function fixedAddress(env: NodeJS.ProcessEnv): Address | null {
  if (!env.BELFRY_DSH_URL?.trim()) return null;
  try {
    return parseAddress(env.BELFRY_DSH_URL);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw badVariable('BELFRY_DSH_URL', error.problem.message);
  }
}

/** The address that the user gave, if any. */
export function chosenAddress({ env, settings }: Sources): Address | null {
  const { hostUrl } = settings.current;
  return fixedAddress(env) ?? (hostUrl === null ? null : parseAddress(hostUrl));
}

export function usesRemoteHost(sources: Sources): boolean {
  const chosen = chosenAddress(sources);
  return chosen !== null && leadsElsewhere(sources, chosen.origin);
}

/** Why no host that Belfry started would be used, or null if one would. */
export function whyNotStart(sources: Sources): Text | null {
  const fixed = fixedAddress(sources.env);
  if (fixed) return addressProblems.fixedByVariable(fixed.origin);
  const chosen = chosenAddress(sources);
  return chosen && usesRemoteHost(sources) ? addressProblems.remote(chosen.origin) : null;
}

/** Where to look for the host, in order. Throws a refusal if a variable is unusable. */
export function candidates(sources: Sources, started: Address | null): Candidate[] {
  const chosen = chosenAddress(sources);
  const given = chosen ? [{ ...chosen, given: true }] : [];
  if (whyNotStart(sources)) return given;
  const found = [started, ...announcedHosts(usersDshHome(sources)), usualAddress(sources.env)];
  return [...given, ...found.flatMap((each) => (each ? [{ ...each, given: false }] : []))];
}

function usualAddress(env: NodeJS.ProcessEnv): Address | null {
  const port = env.BELFRY_DSH_PORT?.trim() || USUAL_PORT;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw badVariable('BELFRY_DSH_PORT', addressProblems.notAPort);
  }
  return Number(port) === 0 ? null : parseAddress(port);
}

const badVariable = (name: string, problem: Text): Refusal =>
  new Refusal('unavailable', addressProblems.inVariable(name, problem));
