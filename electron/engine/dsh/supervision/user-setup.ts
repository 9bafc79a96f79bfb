import type { Stores } from '../../store/stores';
import { rememberDshHome, usersDshHome, type HomeSources } from '../home';
import { findLauncher, type Launcher } from './launcher';
import { loginShellEnv } from './login-shell';

export interface UserSetup {
  dshHome: string;
  /** Throws a refusal if there is no `dsh`. */
  launcher(): Launcher;
}

/** DSH as the user's terminal would find it. It runs the login shell, which can take a second. */
export async function userSetup(
  sources: HomeSources & Pick<Stores, 'settings'>,
  platform: NodeJS.Platform = process.platform,
): Promise<UserSetup> {
  const { env, settings } = sources;
  const shellEnv = await loginShellEnv(platform, env);
  // A shell that did not answer says nothing about DSH_HOME.
  if (shellEnv.PATH !== undefined) rememberDshHome(sources, shellEnv);
  const dshHome = usersDshHome(sources);
  return {
    dshHome,
    launcher: () =>
      findLauncher({
        command: settings.current.hostCommand,
        platform,
        env: { ...env, DSH_HOME: dshHome },
        shellEnv,
      }),
  };
}

/** The login shell may know of a DSH_HOME that the desktop does not. */
export const askForDshHome = async (
  sources: HomeSources & Pick<Stores, 'settings'>,
): Promise<string> =>
  sources.env.DSH_HOME ? usersDshHome(sources) : (await userSetup(sources)).dshHome;
