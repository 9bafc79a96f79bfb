import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where the app and the command line both keep Belfry's data. */
export function dataFolder(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string {
  if (env.BELFRY_HOME) return resolve(env.BELFRY_HOME);
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Belfry');
  if (platform === 'win32')
    return join(env.APPDATA || join(homedir(), 'AppData', 'Roaming'), 'Belfry');
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'belfry');
}
