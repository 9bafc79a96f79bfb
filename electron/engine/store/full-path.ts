import { isAbsolute, resolve } from 'node:path';
import { refusals } from '../../../shared/messages/engine';
import { invalid } from '../../../shared/refusal';
import { expandHome } from './expand-home';

/** A path as people paste it: in quotes, or from `~`. */
export const pastedPath = (typed: string): string =>
  expandHome(typed.trim().replace(/^(["'])(.*)\1$/, '$2'));

/** A relative path is refused, since the engine's working folder means nothing to whoever typed it. */
export function fullPath(typed: string, field: string): string {
  const path = pastedPath(typed);
  if (!isAbsolute(path)) throw invalid(field, refusals.folderNotAbsolute);
  return resolve(path);
}
