import type { Foundation } from '../../services';
import { rememberDshHome, usersDshHome } from '../home';
import { findLauncher, type Launcher } from './launcher';
import { loginShellEnv } from './login-shell';

export interface UserSetup {
  dshHome: string;
  /** Throws a refusal if there is no `dsh`. */
  launcher(): Launcher;
}

/** DSH as the user's terminal would find it. It runs the login shell, which can take a second. */
export async function userSetup(
  services: Pick<Foundation, 'env' | 'ledger' | 'settings'>,
  platform: NodeJS.Platform = process.platform,
): Promise<UserSetup> {
  const { env, settings } = services;
  const shellEnv = await loginShellEnv(platform, env);
  // A shell that did not answer says nothing about DSH_HOME.
  if (shellEnv.PATH !== undefined) rememberDshHome(services, shellEnv);
  const dshHome = usersDshHome(services);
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
