import { dataFolder } from '../engine/store/data-folder';
import { localClient } from './local-client';
import { remote } from './remote';
import { remoteClient } from './remote-client';

export const home = dataFolder(process.env, process.platform);

/** Runs a command in the remote engine, or else in the one that holds this data folder. */
export const call = remote
  ? remoteClient(remote, process.env.BELFRY_TOKEN?.trim() ?? '')
  : localClient(home);
