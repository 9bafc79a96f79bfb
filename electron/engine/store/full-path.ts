import { isAbsolute, resolve } from 'node:path';
import { refusals } from '../../../shared/messages/engine';
import { invalid } from '../../../shared/refusal';
import { expandHome } from './expand-home';

/**
 * Takes a path as people paste it: in quotes, from `~`, or with a trailing slash. A relative one
 * is refused, since the engine's working folder means nothing to whoever typed it.
 */
export function fullPath(typed: string, field: string): string {
  const path = expandHome(typed.trim().replace(/^(["'])(.*)\1$/, '$2'));
  if (!isAbsolute(path)) throw invalid(field, refusals.folderNotAbsolute);
  return resolve(path);
}
