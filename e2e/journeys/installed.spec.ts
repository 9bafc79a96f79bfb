/** The main job from installed copies. Fuses keep Playwright out, so only the desktop drives them. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sandboxSwitches } from '../../build/setup/electron-runtime.mjs';
import { createHome, PROJECT } from '../rig/app-home';
import { expect, test } from '../rig/journey';
import { startKeyringBus } from '../rig/keyring';
import type { RealHost } from '../rig/real-host';
import { SECRET_KEY } from '../rig/secret-key';
import { startWebhook } from '../rig/webhook';
import type { XDesktop } from '../rig/x-desktop';

const run = promisify(execFile);
test.describe.configure({ timeout: 240_000 });

let folder: string;
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'belfry-installed-'))));
test.afterEach(() => rmSync(folder, { recursive: true }));

interface Installed {
  name: string;
  app: [string, ...string[]];
  cli: string;
  env?: Record<string, string>;
  /** Further steps, while the app runs. */
  meanwhile?: (env: NodeJS.ProcessEnv) => Promise<void>;
}

async function mainJob(installed: Installed, desktop: XDesktop, host: RealHost) {
  const { name, app, cli, env, meanwhile } = installed;
  const keyring = await startKeyringBus(desktop.env.DBUS_SESSION_BUS_ADDRESS);
  await keyring.start();
  const webhook = await startWebhook();
  const home = createHome({ host, env: { ...keyring.env, ...env } });
  const options = { cwd: folder, env: { ...desktop.env, ...home.env } };
  const belfry = spawn(app[0], app.slice(1), { ...options, stdio: 'ignore' });
  const ended = once(belfry, 'exit');
  try {
    await desktop.window('Belfry');
    const task = ['--name', name, '--prompt', 'Review it', '--workspace', host.workspace];
    await run(cli, ['add', ...task, '--when', 'in 1s'], options);
    await desktop.clickNotification(`${name} · Done`);
    await desktop.window(name);
    const { stdout } = await run(cli, ['runs', '--json'], options);
    expect(JSON.parse(stdout)).toMatchObject([{ state: 'done', unread: false }]);

    // The keychain's binding is not bundled, and the app and the command line each have to find it.
    await run(cli, ['channels', 'add', 'Team', '--kind=json', `--url=${webhook.origin}`], options);
    expect(await keyring.keys()).toHaveLength(1);
    const withKey = { ...options, env: { ...options.env, BELFRY_SECRET_KEY: SECRET_KEY } };
    const backup = await run(cli, ['backup', 'backup.tar.gz', '--json'], withKey);
    expect(JSON.parse(backup.stdout)).toMatchObject({ secrets: 'key' });
    await meanwhile?.(options.env);
  } finally {
    belfry.kill();
    await Promise.all([ended, keyring.stop(), webhook.close()]);
    home.remove();
  }
}

test('the packaged app, which needs no Node and cannot be made one', async ({ desktop, host }) => {
  const output = ['--dir', `--config.directories.output=${folder}`];
  await run('npm', ['run', 'package', '--', ...output], { cwd: PROJECT });
  const unpacked = join(
    folder,
    `linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`,
  );
  const cli = join(folder, 'belfry');
  symlinkSync(join(unpacked, 'resources', 'bin', 'belfry'), cli);
  const app: Installed['app'] = [join(unpacked, 'belfry-desktop'), ...sandboxSwitches];
  // The machine's own Node is out of the way.
  writeFileSync(join(folder, 'node'), '#!/bin/sh\nexit 127\n', { mode: 0o755 });
  const env = { ELECTRON_RUN_AS_NODE: '1', PATH: `${folder}:${process.env.PATH}` };

  async function meanwhile({ DISPLAY, ...env }: NodeJS.ProcessEnv) {
    const task = ['add', '--name=--version', '--notify-only', '--when=manual', '--prompt-file=-'];
    const piped = run(cli, [...task, '--json'], { env });
    piped.child.stdin!.end('喝水');
    const { stdout, stderr } = await piped;
    expect([JSON.parse(stdout), stderr]).toMatchObject([{ name: '--version', prompt: '喝水' }, '']);
    await expect(run(cli, ['show', 'nothing'], { env })).rejects.toMatchObject({ code: 2 });
    await expect(run(cli, ['serve'], { env })).rejects.toMatchObject({ code: 1 });
    const temporary = mkdtempSync(join(folder, 'temporary-'));
    await run(cli, ['--version'], { env: { ...env, TMPDIR: temporary } });
    expect(readdirSync(temporary)).toEqual([]);

    // As in a run's sandbox, where nothing but the temporary folder of its own can be written.
    const confined = ['--ro-bind', '/', '/', '--dev', '/dev', '--bind', folder, folder, cli];
    const inSandbox = (...args: string[]) =>
      run('bwrap', [...confined, ...args], { env: { ...env, TMPDIR: folder } });
    expect((await inSandbox('--version')).stdout).toMatch(/^\d+\.\d+/);
    await expect(inSandbox('token')).rejects.toThrow(/EROFS/);
    await expect(inSandbox('-e', 'process.exit(0)')).rejects.toThrow(/unknown option '-e'/);

    const server = spawn(cli, ['serve'], { env: { ...env, BELFRY_HOME: join(folder, 'served') } });
    const ended = once(server, 'exit');
    const [said] = await once(server.stdout, 'data').finally(() => server.kill());
    expect([String(said), await ended]).toEqual([expect.stringMatching(/ready|bridge/), [0, null]]);
  }
  await mainJob({ name: 'Packaged', app, cli, env, meanwhile }, desktop, host);
});

test('the tarball', async ({ desktop, host }) => {
  await run('npm', ['pack', '--pack-destination', folder], { cwd: PROJECT });
  const tarball = join(folder, readdirSync(folder)[0]!);
  await run('npm', ['install', '--prefix', folder, '--prefer-offline', '--no-audit', tarball]);
  const cli = join(folder, 'node_modules', '.bin', 'belfry');
  await mainJob({ name: 'From npm', app: [cli], cli }, desktop, host);
});
