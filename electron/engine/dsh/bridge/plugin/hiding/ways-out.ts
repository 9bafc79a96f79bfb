// Ways by which a command in bubblewrap could get at what is hidden, and write anywhere.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isWithin } from '../../../../store/is-within';
import { entriesOf, realPath } from './places';

/** With these, root could undo the mounts, or reach a disk or the kernel past them. */
const ROOTS_POWERS = [
  ...['SYS_ADMIN', 'SYS_PTRACE', 'SYS_MODULE', 'SYS_RAWIO', 'SYS_BOOT'],
  ...['DAC_READ_SEARCH', 'MKNOD'],
];

/** Docker and tmux start any program on request, outside the sandbox. */
function serviceSockets(): string[] {
  const { DOCKER_HOST = '', TMUX_TMPDIR = '/tmp' } = process.env;
  const tmux = join(TMUX_TMPDIR, `tmux-${process.getuid?.()}`);
  return [
    ...['/run/docker.sock', '/run/podman/podman.sock', '/run/containerd/containerd.sock'],
    join(homedir(), '.docker/desktop/docker.sock'),
    ...(/^unix:\/\/(.+)/.exec(DOCKER_HOST)?.slice(1) ?? []),
    ...entriesOf(tmux).map(({ name }) => join(tmux, name)),
  ].flatMap((path) => realPath(path) ?? []);
}

/** The further options that close them. What lies in a folder that `options` empties is gone already. */
export function closingWaysOut(options: string[]): string[] {
  const emptied = options.filter((_, at) => options[at - 1] === '--tmpfs');
  const isGone = (path: string): boolean => emptied.some((folder) => isWithin(path, folder));
  const sockets = [...new Set(serviceSockets())].filter((path) => !isGone(path));
  const powers = process.getuid?.() === 0 ? ROOTS_POWERS : [];
  return [
    ...sockets.flatMap((path) => ['--ro-bind', '/dev/null', path]),
    ...powers.flatMap((power) => ['--cap-drop', `CAP_${power}`]),
  ];
}
