import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { SECOND } from '../../../../shared/time';

const WINDOWS_BOOT_KEY = String.raw`HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management\PrefetchParameters`;

/** The system's own name for this boot, which no change of the clock touches. */
export function readBootId(): string | null {
  const ask = (program: string, ...args: string[]): string =>
    execFileSync(program, args, { encoding: 'utf8', timeout: 2 * SECOND, windowsHide: true });
  try {
    if (process.platform === 'darwin') return ask('/usr/sbin/sysctl', '-n', 'kern.bootsessionuuid');
    if (process.platform === 'win32') return ask('reg', 'query', WINDOWS_BOOT_KEY, '/v', 'BootId');
    return readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
  } catch {
    return null;
  }
}
