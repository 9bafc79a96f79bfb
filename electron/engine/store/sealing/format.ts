import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { invalid } from '../../../../shared/refusal';
import { validate } from '../../../../shared/validate';
import type { JsonFormat } from '../json-store';
import { encrypt } from './cipher';
import { sealingWords } from './messages';

const keyRecordSchema = z.strictObject({
  id: z.string(),
  /** A keychain holds the key under this id. It may be another machine's. */
  inKeychain: z.boolean(),
  /** The key, sealed with one that the user gave. */
  wrapped: z.string().nullable(),
});
/** Where the random key that seals secrets can be had. */
export type KeyRecord = z.output<typeof keyRecordSchema>;

export interface OpenKey {
  record: KeyRecord;
  key: Buffer;
}

const schema = z.strictObject({
  /** What version 1 stored in the clear, until there is a key to seal it with. */
  secrets: z.record(z.string(), z.string()),
  /** More than one only while an earlier one cannot be had. */
  keys: z.array(keyRecordSchema).default([]),
  sealed: z.record(z.string(), z.strictObject({ keyId: z.string(), data: z.string() })).default({}),
});
export type Content = z.output<typeof schema>;

export const FORMAT: JsonFormat<Content> = {
  version: 2,
  schema,
  empty: { secrets: {}, keys: [], sealed: {} },
  read({ found, saved }) {
    const content = validate(schema, found.fields);
    // Nobody edits ciphertext, so a change is damage, and must not be written over the copy.
    if (found.version > 1 && saved && !isDeepStrictEqual(found, saved))
      throw invalid('sealed', sealingWords.altered);
    // Version 1 also kept a token for the agent tools, which nothing accepts any more.
    return without(content, 'mcp-token');
  },
};

export function without(content: Content, name: string): Content {
  const { [name]: clear, ...secrets } = content.secrets;
  const { [name]: hidden, ...sealed } = content.sealed;
  return { ...content, secrets, sealed };
}

/** Seals these values, and all that is in the clear. Keys that then seal nothing are left out. */
export function withSealed(
  content: Content,
  { record, key }: OpenKey,
  values: Record<string, string> = {},
): Content {
  const sealed = { ...content.sealed };
  for (const [name, value] of Object.entries({ ...content.secrets, ...values }))
    sealed[name] = { keyId: record.id, data: encrypt(key, name, Buffer.from(value)) };
  const inUse = new Set(Object.values(sealed).map(({ keyId }) => keyId));
  const others = content.keys.filter(({ id }) => id !== record.id && inUse.has(id));
  return { secrets: {}, keys: [record, ...others], sealed };
}
