import { placeOf } from '../../../shared/places';
import type { Route } from '../../../shared/window';
import { apiUrl } from './api-address';
import type { Stores } from './stores';

type Parts = Pick<Stores, 'home' | 'settings'>;

/** Where the user opens the window in a browser. Null until the gateway has first listened. */
export const webAddress = ({ home, settings }: Parts): string | null =>
  settings.current.webUrl ?? apiUrl(home);

/** A link to a place in that window. It grants nothing, so any message may carry it. */
export function webLink(parts: Parts, route: Route): string | null {
  const address = webAddress(parts);
  return address && `${address}/#/${placeOf(route)}`;
}
