/** A real gnome-keyring, on a session bus and in a home folder of its own. It has no prompter. */
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { makeScratch } from './real-host';
import { DESKTOP_FILES, eventually } from './x-desktop';

const SERVICE = 'org.freedesktop.secrets';

export type Keyring = Awaited<ReturnType<typeof startKeyringBus>>;

/** The bus alone, as early in a login, or a desktop's own. `start` brings the keyring up. */
export async function startKeyringBus(desktopBus?: string) {
  const home = makeScratch('belfry-keyring-');
  const address = desktopBus ?? `unix:path=${join(home, 'bus')}`;
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    DBUS_SESSION_BUS_ADDRESS: address,
  };
  const run = async (program: string, ...args: string[]) =>
    (await promisify(execFile)(program, args, { env })).stdout;
  const isUp = async () => {
    const ask = ['/', 'org.freedesktop.DBus.NameHasOwner', `string:${SERVICE}`];
    const reply = await run('dbus-send', '--print-reply', '--dest=org.freedesktop.DBus', ...ask);
    return reply.includes('true');
  };

  const busArgs = [`--config-file=${DESKTOP_FILES}/bus.conf`, `--address=${address}`];
  const bus = desktopBus ? null : spawn('dbus-daemon', busArgs, { env, stdio: 'ignore' });
  let daemon: ChildProcess | null = null;
  await eventually('the bus', async () => !(await isUp()));

  async function quit() {
    if (!daemon) return;
    daemon.kill('SIGKILL');
    await once(daemon, 'exit');
    daemon = null;
    await eventually('the keyring to leave the bus', async () => !(await isUp()));
  }

  return {
    /** For a Belfry that is to use this keyring, and no key of the rig's. */
    env: { DBUS_SESSION_BUS_ADDRESS: address, BELFRY_SECRET_KEY: '' },
    /** Starts it anew. What it stored stays. */
    async start(state: 'unlocked' | 'locked' = 'unlocked') {
      await quit();
      const args = ['--foreground', '--components=secrets'];
      daemon = spawn('gnome-keyring-daemon', state === 'locked' ? args : [...args, '--unlock'], {
        env,
        stdio: ['pipe', 'ignore', 'ignore'],
      });
      daemon.stdin?.on('error', () => {}).end('the login password');
      await eventually('the keyring', isUp);
    },
    quit,
    /** SIGSTOP makes it a keyring that does not answer. */
    signal: (signal: NodeJS.Signals) => daemon?.kill(signal),
    /** The keys that Belfry has put there. */
    async keys() {
      const found = await run('secret-tool', 'search', '--all', 'service', 'Belfry');
      return [...found.matchAll(/^secret = (.*)$/gm)].map(([, key]) => key!);
    },
    async stop() {
      await quit();
      bus?.kill();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
