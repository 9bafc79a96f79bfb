import { homedir } from 'node:os';

/** Reads a leading `~` as a shell would. */
export const expandHome = (path: string, home?: string): string =>
  path.replace(/^~(?=$|[\\/])/, () => home ?? homedir());
