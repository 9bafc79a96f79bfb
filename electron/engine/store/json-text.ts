import { crc32 } from 'node:zlib';
import * as z from 'zod';

const NEWLINE = 0x0a;
const SEPARATOR = ',\n';

/** Stored values are never changed in place, so an item of a list is encoded only once. */
const encodedItems = new WeakMap<object, Buffer>();

/** What a checksum vouches for: that the content was valid under this version and this schema. */
export interface Seal {
  version: number;
  seed: number;
}

export function sealOf(version: number, schema: z.ZodType): Seal {
  const shape = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return { version, seed: crc32(JSON.stringify(shape)) };
}

const firstLine = ({ version, seed }: Seal, body: Buffer): string =>
  `{"version":${version},"checksum":"${crc32(body, seed).toString(16).padStart(8, '0')}",\n`;

/** JSON with one field, or one item of a list, on each line. The first line vouches for the rest. */
export function encode(seal: Seal, data: object): Buffer {
  const fields = Object.entries(data).map(([key, value]: [string, unknown], index) => {
    const name = `${index === 0 ? '' : SEPARATOR}${JSON.stringify(key)}:`;
    return Array.isArray(value)
      ? [Buffer.from(`${name}[\n`), ...encodeItems(value as object[]), Buffer.from(']')]
      : [Buffer.from(name + JSON.stringify(value))];
  });
  // The first line has a fixed length, so it is filled in afterwards, sparing a copy of the rest.
  const blank = Buffer.from(firstLine(seal, Buffer.alloc(0)));
  const content = Buffer.concat(Array.of<Buffer>(blank).concat(...fields, [Buffer.from('}\n')]));
  content.write(firstLine(seal, content.subarray(blank.length)));
  return content;
}

/** Whether the file is just as this format wrote it, and so need not be validated again. */
export function isUntouched(seal: Seal, content: Buffer): boolean {
  const bodyStart = content.indexOf(NEWLINE) + 1;
  return content.toString('utf8', 0, bodyStart) === firstLine(seal, content.subarray(bodyStart));
}

/** Each with the separator before it, except the first. */
function encodeItems(items: object[]): Buffer[] {
  return items.map((item, index) => {
    let line = encodedItems.get(item);
    if (!line) encodedItems.set(item, (line = Buffer.from(SEPARATOR + JSON.stringify(item))));
    return index === 0 ? line.subarray(SEPARATOR.length) : line;
  });
}
