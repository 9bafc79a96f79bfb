import { sep } from 'node:path';

/** Whether `path` is `folder` or lies in it, as they are spelt. */
export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
