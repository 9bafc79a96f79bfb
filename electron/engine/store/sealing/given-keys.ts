import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Text } from '../../../../shared/text';
import { decodeText } from '../decode-text';
import { hideSecretVariables, KEY_VARIABLES } from './hide-variables';
import { sealingWords } from './messages';

const SHORTEST = 12;

export interface GivenKey {
  from: 'variable' | 'credential';
  phrase: string;
  /** Why nothing may be sealed with it. */
  flaw: Text | null;
}

export interface GivenKeys {
  given?: GivenKey;
  /** It opens what it sealed, so that this can move to the new key or to the keychain. */
  old?: GivenKey;
  /** systemd's, if it holds either key. */
  credentialsFolder?: string;
}

/** Reads the user's keys and takes them out of `env`. Call it before any program is started, so none inherits them. */
export function takeGivenKeys(env: NodeJS.ProcessEnv): GivenKeys {
  const credentials = KEY_VARIABLES.map((name) => fromCredential(env.CREDENTIALS_DIRECTORY, name));
  const [given, old] = KEY_VARIABLES.map((name, index) =>
    env[name]?.trim() ? keyOf('variable', env[name]) : credentials[index],
  );
  if (env === process.env) hideSecretVariables();
  for (const name of KEY_VARIABLES) delete env[name];
  if (!credentials.some(Boolean)) return { given, old };
  const credentialsFolder = env.CREDENTIALS_DIRECTORY;
  delete env.CREDENTIALS_DIRECTORY;
  return { given, old, credentialsFolder };
}

/** A systemd credential is named as its variable is, in any case, with `-` or `_`. */
function fromCredential(folder: string | undefined, variable: string): GivenKey | undefined {
  if (!folder || !existsSync(folder)) return undefined;
  try {
    const isIt = (name: string): boolean => name.toUpperCase().replaceAll('-', '_') === variable;
    const name = readdirSync(folder).find(isIt);
    if (!name) return undefined;
    return keyOf('credential', decodeText(readFileSync(join(folder, name))));
  } catch {
    return { from: 'credential', phrase: '', flaw: sealingWords.unreadableCredential(folder) };
  }
}

function keyOf(from: GivenKey['from'], typed: string): GivenKey {
  const phrase = typed.normalize('NFKC').trim();
  const flaw = phrase.length < SHORTEST ? sealingWords.shortKey(from, SHORTEST) : null;
  return { from, phrase, flaw };
}
