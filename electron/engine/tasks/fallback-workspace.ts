import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** A folder of its own, so that a task with no workspace is not pointed at the user's files. */
export const defaultWorkspace = (): string => join(homedir(), 'belfry-workspace');

/** For a request that names no workspace: the folder that imported tasks without one get. */
export function fallbackWorkspace(): string {
  const folder = defaultWorkspace();
  mkdirSync(folder, { recursive: true });
  return folder;
}
