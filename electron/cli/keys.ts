import type { KeySources } from '../engine/store/sealing/data-keys';
import { takeGivenKeys } from '../engine/store/sealing/given-keys';
import { keychainOnNode } from '../engine/store/sealing/keychain';

/** For a command that opens the data folder itself. A second call finds no key of the user's. */
export const takeKeys = (): KeySources => ({
  ...takeGivenKeys(process.env),
  keychain: keychainOnNode,
});
