// The one process that loads the keychain's library. It answers one request; see keychain.ts.
import { AsyncEntry } from '@napi-rs/keyring';
import type { KeychainReply, KeychainRequest } from './keychain';

const SERVICE = 'Belfry';
/** A refusal that comes sooner was not a person's. */
const QUICKEST_PERSON_MS = 1500;

async function answer({ id, key }: KeychainRequest): Promise<KeychainReply> {
  const asked = performance.now();
  try {
    // Left to choose, the library would fall back on the kernel's keyring, which a reboot empties.
    const entry = new AsyncEntry(SERVICE, id, { linux: { store: 'secret-service' } });
    if (key !== undefined) await entry.setPassword(key);
    return { state: 'open', key: await entry.getPassword() };
  } catch (error) {
    const { code } = error as { code?: string };
    // macOS reports a cancelled prompt as a failure of the platform, and is never without a keychain.
    if (code !== 'NoStorageAccess' && process.platform !== 'darwin') return { state: 'absent' };
    return { state: performance.now() - asked < QUICKEST_PERSON_MS ? 'locked' : 'declined' };
  }
}

/** Electron's utility process has this in place of Node's channel. */
const { parentPort } = process as {
  parentPort?: {
    once(event: 'message', listener: (event: { data: KeychainRequest }) => void): void;
    postMessage(reply: KeychainReply): void;
  };
};

if (parentPort) {
  parentPort.once('message', ({ data }) => {
    void answer(data).then((reply) => parentPort.postMessage(reply));
  });
} else {
  process.on('message', (request: KeychainRequest) => {
    void answer(request).then((reply) => process.send?.(reply));
  });
  // An orderly exit would wait for the prompt.
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
}
