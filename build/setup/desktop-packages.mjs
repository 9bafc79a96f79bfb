import { spawnSync } from 'node:child_process';
import { announce, run } from './shell.mjs';

const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libnotify4'];
const TEST_DESKTOP = [
  ...['xvfb', 'dbus-x11', 'openbox', 'trayer', 'dunst'],
  ...['xdotool', 'x11-utils', 'imagemagick', 'fonts-noto-cjk'],
  ...['chromium', 'openssl'],
  ...['gnome-keyring', 'libsecret-tools'],
];

export const installElectronLibraries = () => install(LIBRARIES);
export const installDesktopPackages = () => install([...LIBRARIES, ...TEST_DESKTOP]);
export const installWine = () => install([...LIBRARIES, 'wine', 'wine64', 'xvfb', ...missingPip()]);
/** The program alone: the package `tinyproxy` would also start a service. */
export const installProxy = () => install(['tinyproxy-bin']);

/** DSH refuses every command without its sandbox. */
export const installSandbox = () => install(['bubblewrap', ...missingPip()]);

/** It fetches DSH's wheel, and need not be Debian's. */
const missingPip = () =>
  spawnSync('python3', ['-m', 'pip', '--version']).status === 0 ? [] : ['python3-pip'];

/**
 * Installs the missing Debian packages as root, and otherwise names them.
 * @param {string[]} packages
 */
function install(packages) {
  const query = spawnSync('dpkg-query', ['-Wf', '${db:Status-Status} ${Package}\n'], {
    encoding: 'utf8',
  });
  if (process.platform !== 'linux' || query.error) return;
  const installed = new Set(query.stdout.split('\n'));
  // Newer releases add t64 to the names of some libraries.
  const missing = packages.filter(
    (name) => !installed.has(`installed ${name}`) && !installed.has(`installed ${name}t64`),
  );
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0) {
    return announce(`some packages are missing: sudo apt-get install ${missing.join(' ')}`);
  }
  announce(`installing ${missing.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env, stdio: ['ignore', 2, 2] });
  // Ubuntu has several providers of libasound2, and will not choose among them.
  const names = missing.map((name) =>
    spawnSync('apt-cache', ['show', `${name}t64`]).status === 0 ? `${name}t64` : name,
  );
  run('apt-get', ['install', '-qqy', ...names], {
    env,
    stdio: ['ignore', 2, 2],
  });
}
