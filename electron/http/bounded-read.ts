import type { Readable } from 'node:stream';
import { LIMITS } from '../../shared/limits';

/** All of a stream, or null as soon as it exceeds `most` bytes. It is left open. */
export async function readBounded(
  stream: Readable,
  most = LIMITS.requestBytes,
): Promise<Buffer | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > most) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Throws on other encodings, whose text would otherwise be garbled in silence. */
export const utf8 = (bytes: Buffer): string =>
  new TextDecoder('utf-8', { fatal: true }).decode(bytes);
