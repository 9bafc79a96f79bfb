// DSH's sandbox for a command that Belfry starts itself, as it must have all the output as it comes.
import { realpathSync } from 'node:fs';
import type { InputOf } from '../contract';
import type { Services } from './dsh';

export async function sandboxLauncher(
  sandbox: Services['sandbox'],
  { workspace, stateFolder, hidden }: InputOf<'launcher'>,
): Promise<string[]> {
  const workspaceRoot = realpathSync(workspace);
  const policy = { mode: 'workspace-write', workspaceRoot, belfryHides: hidden };
  const { argv } = await sandbox.confine(['true'], policy);
  return [...alsoWriting(argv.slice(0, argv.indexOf('--')), realpathSync(stateFolder)), '--'];
}

/** A policy has one writable folder, so the second is added in the words of each sandbox. */
export function alsoWriting(launcher: string[], folder: string): string[] {
  const isBubblewrap = launcher.includes('--ro-bind');
  if (isBubblewrap) return [...launcher, '--bind', folder, folder];
  const isLandlock = launcher.includes('--rw');
  if (isLandlock) return [...launcher, '--rw', folder];
  const rule = `(allow file-write* (subpath "${folder.replace(/["\\]/g, '\\$&')}"))`;
  return launcher.map((word, at) => (launcher[at - 1] === '-p' ? `${word} ${rule}` : word));
}
