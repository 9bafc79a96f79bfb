import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { API_PATH } from '../../../shared/web';

export { API_PATH };
export const LOOPBACK = '127.0.0.1';
export const KNOCK_PATH = `${API_PATH}/knock`;
export const MCP_PATH = '/mcp';
export const PLUGIN_PATH = '/dsh-scheduled-tasks/api/v1/tasks';

/** One line in the data folder, so that a shell script needs no parser. */
export const urlFile = (home: string): string => join(home, 'api-url');

/** Holds files on their way from or to a browser. */
export const transitFolder = (home: string): string => join(home, 'transit');

/** The gateway fills this in once it listens. */
export interface Listener {
  moveTo?: (port: number) => Promise<void>;
}

/** The port that the gateway had last. It says nothing about who has it now. */
export function readPort(home: string): number | null {
  const url = readLine(urlFile(home)) ?? '';
  return (URL.canParse(url) && Number(new URL(url).port)) || null;
}

/** Where the gateway listens, once it has started. */
export function apiUrl(home: string): string | null {
  const port = readPort(home);
  return port === null ? null : `http://${LOOPBACK}:${port}`;
}

function readLine(path: string): string | null {
  try {
    return new TextDecoder().decode(readFileSync(path)).trim() || null;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}
