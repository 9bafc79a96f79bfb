import { utilityProcess } from 'electron';
import { keychainThrough } from '../../engine/store/sealing/keychain';

/** The packaged app cannot be run as Node, so its helper is one of Electron's own processes. */
export const keychain = keychainThrough((script) => {
  const child = utilityProcess.fork(script, [], { serviceName: 'Belfry keychain', stdio: 'ignore' });
  return { events: child, send: (request) => child.postMessage(request), kill: () => child.kill() };
});
