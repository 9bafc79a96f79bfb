/** Every Belfry under test is given a key, so that none turns to the developer's keychain. */
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { takeGivenKeys } from '../../electron/engine/store/sealing/given-keys';

export const SECRET_KEY = 'the key that the tests seal their secrets with';

/** For an engine in the test's own process, which has no keychain at all. */
export const TEST_KEYS = takeGivenKeys({ BELFRY_SECRET_KEY: SECRET_KEY });

/** The files under a folder in which any of these can be read. */
export function filesShowing(folder: string, ...secrets: string[]): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const path = join(folder, name);
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    const content = readFileSync(path);
    return secrets.some((secret) => content.includes(secret));
  });
}
