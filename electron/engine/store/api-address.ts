import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const LOOPBACK = '127.0.0.1';
export const API_PATH = '/api/v1';
export const PROOF_PATH = `${API_PATH}/proof`;
export const MCP_PATH = '/mcp';
export const PLUGIN_PATH = '/dsh-scheduled-tasks/api/v1/tasks';

/** Two one-line files in the data folder, so that a shell script needs no parser. */
export const urlFile = (home: string): string => join(home, 'api-url');
export const tokenFile = (home: string): string => join(home, 'api-token');

export const readToken = (home: string): string | null => readLine(tokenFile(home));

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

/**
 * Shows that a server knows the token, without giving the token away. The port is part of it, so a
 * stranger on an old port cannot pass the challenge on to the real gateway on a new one.
 */
export function proof(token: string, port: number, challenge: string): string {
  return createHmac('sha256', token).update(`${port}:${challenge}`).digest('hex');
}

function readLine(path: string): string | null {
  try {
    return new TextDecoder().decode(readFileSync(path)).trim() || null;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}
