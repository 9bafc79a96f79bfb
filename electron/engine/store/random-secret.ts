import { hash, randomBytes } from 'node:crypto';

export const newSecret = (): string => randomBytes(32).toString('base64url');

/** A run can read any file, so this is all that is stored of a secret that only has to be recognised. */
export const hashOf = (secret: string): string => hash('sha256', secret);
