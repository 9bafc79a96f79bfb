import { storageMessages } from '../../../shared/messages/storage';
import { Refusal } from '../../../shared/refusal';

const SQLITE = {
  busy: 5,
  readOnly: 8,
  io: 10,
  corrupt: 11,
  full: 13,
  cannotOpen: 14,
  notADatabase: 26,
};

/** The errno name of a file error, or the primary result code of an SQLite one. */
function causeOf(error: unknown): string | number | undefined {
  const { code, errcode } = Object(error) as { code?: string; errcode?: number };
  return errcode === undefined ? code : errcode & 0xff;
}

/** Whether SQLite or the system raised it, and not the code that was using them. */
export const isOfStorage = (error: unknown): boolean =>
  Object.values<unknown>(SQLITE).includes(causeOf(error)) || storageRefusal(error, '') !== null;

export const isLocked = (error: unknown): boolean => causeOf(error) === SQLITE.busy;

export function isDamaged(error: unknown): boolean {
  const cause = causeOf(error);
  return cause === SQLITE.corrupt || cause === SQLITE.notADatabase;
}

/** The disk failed in a way that leaves open whether the write happened. */
export function isUncertain(error: unknown): boolean {
  const cause = causeOf(error);
  return cause === 'EIO' || cause === SQLITE.io;
}

/** Words a failure of the disk for the user. Null for any other error. */
export function storageRefusal(error: unknown, folder: string): Refusal | null {
  if (isDamaged(error)) return new Refusal('storage', storageMessages.ledgerDamaged(folder));
  if (isUncertain(error)) return new Refusal('storage', storageMessages.diskFailed(folder));
  switch (causeOf(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
    case SQLITE.full:
      return new Refusal('storage', storageMessages.diskFull(folder));
    case 'EROFS':
    case 'EACCES':
    case 'EPERM':
    case SQLITE.readOnly:
    case SQLITE.cannotOpen:
      return new Refusal('storage', storageMessages.notWritable(folder));
    default:
      return null;
  }
}
