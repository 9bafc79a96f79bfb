// How a program of the user's gets in with no login. A sandboxed run can read the data folder but
// not write there. So a client leaves the hash of a new secret in it, and presents the secret.
import { existsSync, mkdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf, newSecret } from './random-secret';

export const knocksFolder = (home: string): string => join(home, 'knocks');

/** The port is part of the name, so a stranger on an old port cannot pass the secret on. */
const knockFile = (home: string, port: number, secret: string): string =>
  join(knocksFolder(home), hashOf(`${port}:${secret}`));

/**
 * Has `present` hand a secret to whoever listens on the port. True if that one took the knock away,
 * and so can write to the folder too.
 */
export async function knock(
  home: string,
  port: number,
  present: (secret: string) => Promise<unknown>,
): Promise<boolean> {
  const secret = newSecret();
  const file = knockFile(home, port, secret);
  mkdirSync(knocksFolder(home), { recursive: true, mode: 0o700 });
  // Empty, so that it fits on a full disk.
  writeFileSync(file, '');
  try {
    await present(secret);
    return !existsSync(file);
  } finally {
    rmSync(file, { force: true });
  }
}

/** Whether a client left this knock. Each is answered once. */
export function answerKnock(home: string, port: number, secret: string): boolean {
  try {
    unlinkSync(knockFile(home, port, secret));
    return true;
  } catch {
    return false;
  }
}

/** A client that was killed may have given its secret to a stranger, and left its knock. */
export function forgetKnocks(home: string): void {
  rmSync(knocksFolder(home), { recursive: true, force: true });
  mkdirSync(knocksFolder(home), { recursive: true, mode: 0o700 });
}
