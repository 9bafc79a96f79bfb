import type { KeySources } from '../engine/store/sealing/data-keys';
import { takeGivenKeys } from '../engine/store/sealing/given-keys';
import { keychainOnNode, type Keychain } from '../engine/store/sealing/keychain';

let keychain = keychainOnNode;

/** For an installed app, which has no Node to start the keychain's helper on. */
export function replaceKeychain(other: Keychain): void {
  keychain = other;
}

/** For a command that opens the data folder itself. A second call finds no key of the user's. */
export const takeKeys = (): KeySources => ({
  ...takeGivenKeys(process.env),
  keychain,
});
