import { dataFolder } from '../engine/store/data-folder';
import { localClient } from './local-client';

export const home = dataFolder(process.env, process.platform);

/** Runs a command in the engine that holds this data folder. */
export const call = localClient(home);
