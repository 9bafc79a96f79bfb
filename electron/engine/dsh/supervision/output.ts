import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  truncateSync,
  watch,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { shortened } from '../../../../shared/shortened';
import { ifPossible } from '../../store/if-possible';
import { parseAddress, type Address } from '../link/address';

const LIMIT_BYTES = 1024 * 1024;
const ADDRESS_LINE = /dsh web:.*https?:\/\/.*\n/;
const TOKEN = /[?&]token=[^\s)]+(?=[\s)])/g;
const EXCERPT_LENGTH = 800;

/**
 * What a host that Belfry started prints. It is a file and not a pipe, so that the host outlives
 * Belfry. Any run can read it, so the host's token is blotted out as soon as it has been read.
 */
export class HostOutput {
  #address: Address | null = null;

  constructor(readonly file: string) {}

  /** Begins anew, and gives the descriptor that the host is to write to. */
  open(): number {
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    rmSync(this.file, { force: true });
    return openSync(this.file, 'a', 0o600);
  }

  /** Null until the host has booted. It has no token if an earlier Belfry read it first. */
  address(): Address | null {
    if (!this.#address) this.#tend();
    return this.#address;
  }

  /** Why the host ended, in its own words. */
  excerpt(): string {
    return errorExcerpt(this.#read('utf8'));
  }

  keepTended(signal: AbortSignal): void {
    const tend = (): void => this.#tend();
    tend();
    ifPossible(() => watch(this.file, { signal, persistent: false }, tend).on('error', tend));
  }

  /** Past the limit, all that follows the address is dropped. The host appends from there. */
  #tend(): void {
    // One character to a byte, so that a position in the text is one in the file.
    const printed = this.#read('latin1');
    const line = ADDRESS_LINE.exec(printed);
    const end = line ? line.index + line[0].length : 0;
    ifPossible(() => {
      if (line) this.#address ??= parseAddress(line[0]);
    });
    ifPossible(() => {
      if (line) for (const token of printed.matchAll(TOKEN)) this.#blot(token);
      if (printed.length > LIMIT_BYTES) truncateSync(this.file, end);
    });
  }

  #blot({ 0: found, index }: RegExpExecArray): void {
    const descriptor = openSync(this.file, 'r+');
    try {
      writeSync(descriptor, ' '.repeat(found.length), index);
    } finally {
      closeSync(descriptor);
    }
  }

  #read(encoding: BufferEncoding): string {
    return ifPossible(() => readFileSync(this.file, encoding)) ?? '';
  }
}

/** The telling part of what `dsh` printed before it failed, without stack frames or tokens. */
export function errorExcerpt(printed: string): string {
  const lines = stripVTControlCharacters(printed)
    .replace(/(token=|Bearer |\bsk-)[^\s'")]+/gi, '$1…')
    .split(/\r?\n/)
    .filter((line) => !/^\s*(at |dsh web: |[\W_]*$)/.test(line))
    .slice(-40);
  // Node opens with the line of source that threw, which tells a user nothing.
  const error = lines.findIndex((line) => /^\s*\w*(error|ERR_)\w*\b.*[: ]/i.test(line));
  const telling = error === -1 ? lines.slice(-6) : lines.slice(error, error + 6);
  // Each cause of one of DSH's errors repeats the end of the line before it.
  const repeats = (line: string, index: number): boolean =>
    index > 0 &&
    telling[0]?.includes(line.replace(/^.*?Error[^:]*: /, '').replace(/ \{$/, '')) === true;
  const excerpt = telling.filter((line, index) => !repeats(line, index)).join('\n');
  return shortened(excerpt, EXCERPT_LENGTH);
}
