import { once } from 'node:events';

/** What a terminal would obey instead of showing: controls, and marks that reorder a line. */
const CONTROLS = /[[\p{Cc}--[\n\t]]\u202a-\u202e\u2066-\u2069]/gv;

export const printable = (content: string): string =>
  content.replaceAll('\r\n', '\n').replace(CONTROLS, '\ufffd');

export const oneLine = (content: string): string => printable(content).replace(/[\n\t]+/g, ' ');

/** JSON escapes only some of the controls by itself. The value that it parses to is the same. */
export const printableJson = (value: unknown, indent = 2): string =>
  JSON.stringify(value, null, indent).replace(
    CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function print(content: string): void {
  process.stdout.write(`${printable(content)}\n`);
}

/** For progress, warnings and errors, which must not mix with the result. */
export function remark(content: string): void {
  process.stderr.write(`${printable(content)}\n`);
}

/** Writes pages as they come, so that a million records need no more memory than a few. */
export async function printJsonArray(pages: AsyncIterable<unknown[]>): Promise<void> {
  let opened = false;
  for await (const page of pages) {
    if (page.length === 0) continue;
    const items = printableJson(page).slice('['.length, -'\n]'.length);
    if (!process.stdout.write((opened ? ',' : '[') + items)) await once(process.stdout, 'drain');
    opened = true;
  }
  print(opened ? '\n]' : '[]');
}
