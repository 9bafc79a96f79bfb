import { mkdirSync } from 'node:fs';
import { defaultWorkspace } from './transfer/preview';

/** For a request that names no workspace: the folder that imported tasks without one get. */
export function fallbackWorkspace(): string {
  const folder = defaultWorkspace();
  mkdirSync(folder, { recursive: true });
  return folder;
}
