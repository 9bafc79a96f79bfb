import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [32, 12, 16];
/** A key this long is beyond guessing, so it need not hold up each start. */
const LONG_KEY = 32;

export const randomKey = (): Buffer => randomBytes(KEY_BYTES);

/** It opens only under the same `label`, so that one secret cannot be passed off as another. */
export function encrypt(key: Buffer, label: string, clear: Buffer): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(label));
  const body = Buffer.concat([cipher.update(clear), cipher.final()]);
  return Buffer.concat([nonce, body, cipher.getAuthTag()]).toString('base64');
}

/** Null if the key or the label is wrong, or a bit has changed. */
export function decrypt(key: Buffer, label: string, sealed: string): Buffer | null {
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(label)).setAuthTag(bytes.subarray(-TAG_BYTES));
    const body = bytes.subarray(NONCE_BYTES, -TAG_BYTES);
    return Buffer.concat([decipher.update(body), decipher.final()]);
  } catch {
    return null;
  }
}

/** Makes a key of what a person chose, and makes each guess at it costly. */
export function stretch(phrase: string, salt: string): Buffer {
  const cost = phrase.length < LONG_KEY ? 2 ** 17 : 2 ** 12;
  return scryptSync(phrase, salt, KEY_BYTES, { cost, maxmem: 2 ** 28 });
}
