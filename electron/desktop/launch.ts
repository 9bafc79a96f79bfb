import { routeOfPlace } from '../../shared/places';
import type { Route } from '../../shared/window';
import { LINK_SCHEME } from './identity';

/** Starts in the tray alone, as a launch at login does. */
export const HIDDEN_SWITCH = '--hidden';
/** Stands in for BELFRY_HOME in a login item, which cannot carry an environment. */
export const HOME_SWITCH = '--home=';

export interface Launch {
  hidden: boolean;
  home: string | null;
  route: Route | null;
}

export function readLaunch(argv: readonly string[]): Launch {
  const link = argv.find((argument) => argument.toLowerCase().startsWith(`${LINK_SCHEME}:`));
  // Any web page can send a link, so a launch that carries one is trusted with nothing else.
  if (link) return { hidden: false, home: null, route: routeOfLink(link) };
  const home = argv.find((argument) => argument.startsWith(HOME_SWITCH));
  return {
    hidden: argv.includes(HIDDEN_SWITCH),
    home: home?.slice(HOME_SWITCH.length) || null,
    route: null,
  };
}

/** The arguments after `--cli --`, which Chromium does not read. Null for any other launch. */
export function commandOf(argv: readonly string[]): string[] | null {
  const end = argv.indexOf('--');
  const switches = argv.slice(1, Math.max(end, 0));
  // Nothing but switches comes first, so that no link can bring a command with it.
  const isCommand = switches.at(-1) === '--cli' && switches.every((each) => each.startsWith('--'));
  return isCommand ? argv.slice(end + 1) : null;
}

/** A link names a place in the window and nothing more. Null for a link that names none. */
export const routeOfLink = (link: string): Route | null =>
  routeOfPlace(link.replace(/^[a-z]+:\/\//i, ''));
