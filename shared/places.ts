// A place is a route as it stands in a link: after `belfry://`, or after `#/` in a browser.
import type { Route } from './window';

const path = (name: string, id?: string): string =>
  id === undefined ? name : `${name}/${encodeURIComponent(id)}`;

export function placeOf(route: Route): string {
  switch (route.view) {
    case 'inbox':
      if (route.noticeId) return path('notices', route.noticeId);
      return route.taskId ? path('upcoming', route.taskId) : path('inbox', route.runId);
    case 'editor':
      return route.taskId ? path('tasks', route.taskId) : 'new';
    case 'records':
      return path('runs', route.runId);
    case 'reviews':
      return path('reviews', route.runId);
    case 'settings':
      return path('settings', route.section);
    default:
      return route.view;
  }
}

/** Anyone can write a link, so a place only ever shows something. Null for one that is unknown. */
export function routeOfPlace(place: string): Route | null {
  const [, name, encoded] = /^([a-z]+)(?:\/([^/?#\s]{1,2000}))?\/?$/i.exec(place) ?? [];
  const id = encoded && decoded(encoded);
  switch (name?.toLowerCase()) {
    case 'inbox':
      return { view: 'inbox', runId: id };
    case 'notices':
      return { view: 'inbox', noticeId: id };
    case 'upcoming':
      return { view: 'inbox', taskId: id };
    case 'tasks':
      return id ? { view: 'editor', taskId: id } : { view: 'tasks' };
    case 'new':
      return { view: 'editor' };
    case 'runs':
      return { view: 'records', runId: id };
    case 'reviews':
      return { view: 'reviews', runId: id };
    case 'timeline':
      return { view: 'timeline' };
    case 'settings':
      return { view: 'settings', section: id?.slice(0, 40) };
    default:
      return null;
  }
}

function decoded(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}
