// The real ntfy, Mailpit and tinyproxy on which channels are tested.
import { condaFolder, installFromConda } from './conda.mjs';
import { installProxy } from './desktop-packages.mjs';

const PACKAGES = ['ntfy=2.21.0', 'mailpit=1.30.1'];

export const channelServersFolder = condaFolder(PACKAGES);

export function installChannelServers() {
  installFromConda(PACKAGES, 'ntfy and Mailpit');
  installProxy();
}
