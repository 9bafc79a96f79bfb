import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as z from 'zod';
import { expandHome } from '../store/expand-home';
import type { Stores } from '../store/stores';

/** As DSH finds it. On Windows that is not HOME, which tools such as Git's set to other folders. */
export const userFolder = (env: NodeJS.ProcessEnv): string =>
  (process.platform === 'win32' && env.USERPROFILE) || env.HOME || homedir();

/** DSH's data folder, as a DSH with this environment finds it. */
export function dshHome(env: NodeJS.ProcessEnv): string {
  return resolve(expandHome(env.DSH_HOME?.trim() ? env.DSH_HOME : '~/.dsh', userFolder(env)));
}

export type HomeSources = Pick<Stores, 'ledger'> & { env: NodeJS.ProcessEnv };

/** The user's DSH folder, even when only their login shell exports DSH_HOME. */
export function usersDshHome({ env, ledger }: HomeSources): string {
  const exported = ledger.shelf('login-shell', z.string()).get('DSH_HOME');
  return dshHome({ ...env, DSH_HOME: env.DSH_HOME || exported });
}

/** Asking the shell is slow, so its last answer is kept. */
export function rememberDshHome({ ledger }: HomeSources, shellEnv: NodeJS.ProcessEnv): void {
  const shelf = ledger.shelf('login-shell', z.string());
  const exported = shellEnv.DSH_HOME ?? '';
  if (exported !== (shelf.get('DSH_HOME') ?? '')) shelf.put('DSH_HOME', exported);
}
