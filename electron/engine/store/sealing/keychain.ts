import { fork } from 'node:child_process';
import { join } from 'node:path';

/** Reads the key with this id, after storing `key` under it if that is given. */
export interface KeychainRequest {
  id: string;
  key?: string;
}

export type KeychainReply =
  | { state: 'open'; key: string | null }
  /** `declined`: the user was asked to unlock it, and did not. */
  | { state: 'absent' | 'locked' | 'declined' };

/** It may take as long as the user leaves a prompt open. It never rejects. */
export type Keychain = (request: KeychainRequest, signal: AbortSignal) => Promise<KeychainReply>;

/** What Node's child process and Electron's utility process have in common. */
interface Helper {
  events: NodeJS.EventEmitter;
  send(request: KeychainRequest): void;
  kill(): void;
}

/**
 * Each request gets a process of its own. The library's calls block, and cannot be cancelled: on
 * a thread of the engine's, a keychain that does not answer would keep Belfry from quitting.
 */
export const keychainThrough =
  (start: (script: string) => Helper): Keychain =>
  (request, signal) =>
    new Promise((resolve) => {
      const helper = start(join(__dirname, 'keychain-helper.cjs'));
      const end = (reply: KeychainReply): void => {
        signal.removeEventListener('abort', giveUp);
        helper.kill();
        resolve(reply);
      };
      const giveUp = (): void => end({ state: 'absent' });
      signal.addEventListener('abort', giveUp);
      helper.events.once('message', end).once('exit', giveUp).on('error', giveUp);
      helper.send(request);
    });

/** For the command line, whether that runs on Node or on Electron as Node. */
export const keychainOnNode = keychainThrough((script) => {
  const child = fork(script, {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return { events: child, send: (request) => child.send(request), kill: () => child.kill() };
});
