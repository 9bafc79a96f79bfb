import { placeOf, routeOfPlace } from '../../shared/places';
import { LOGIN_MARK } from '../../shared/web';
import type { Route } from '../../shared/window';
import { navigate } from '../state/navigation';
import { useApp } from '../state/store';

/** The entry keeps the whole route, which can say more than its place does. */
function write(route: Route, how: 'pushState' | 'replaceState'): void {
  history[how](route, '', `#/${placeOf(route)}`);
}

export const codeIn = (link: string): string | undefined =>
  /^[\w-]+/.exec(link.split(LOGIN_MARK)[1] ?? '')?.[0];

/** Goes where the address says. Gives its login code, and leaves that in no history. */
export function readAddress(): string | undefined {
  const code = codeIn(location.hash);
  const place = location.hash.replace(/^#\/?|\?.*$/g, '');
  const route = (history.state as Route | null) ?? routeOfPlace(place) ?? { view: 'inbox' };
  write(route, 'replaceState');
  navigate(route, { replace: true });
  // The leave guard may have held the page where it was.
  const shown = useApp.getState().route;
  if (placeOf(shown) !== placeOf(route)) write(shown, 'pushState');
  return code;
}

/** Makes Back, Forward, a reload and a bookmark work. */
export function followAddress(onCode: (code: string) => void): void {
  useApp.subscribe(({ route, replaced }, before) => {
    if (route !== before.route) write(route, replaced ? 'replaceState' : 'pushState');
  });
  window.addEventListener('popstate', () => {
    const code = readAddress();
    if (code) onCode(code);
  });
}
