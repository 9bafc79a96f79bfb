import { mkdirSync, openSync, readFileSync, rmSync, statSync, truncateSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { parseAddress, type Address } from '../link/address';

const LIMIT_BYTES = 1024 * 1024;
const ADDRESS_LINE = /dsh web:.*https?:\/\/.*\n/;
const EXCERPT_LENGTH = 800;

/**
 * What a host that Belfry started prints. It is a file and not a pipe, so that the host outlives
 * Belfry. It holds the host's token.
 */
export class HostOutput {
  constructor(readonly file: string) {}

  /** Begins anew, and gives the descriptor that the host is to write to. */
  open(): number {
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    rmSync(this.file, { force: true });
    return openSync(this.file, 'a', 0o600);
  }

  address(): Address | null {
    const line = ADDRESS_LINE.exec(this.#read('utf8'))?.[0];
    return line === undefined ? null : (ifPossible(() => parseAddress(line)) ?? null);
  }

  /** Why the host ended, in its own words. */
  excerpt(): string {
    return errorExcerpt(this.#read('utf8'));
  }

  /** Whenever it passes the limit, drops all that follows the address. The host appends from there. */
  keepBounded(signal: AbortSignal): void {
    const trim = (): void =>
      ifPossible(() => {
        if (statSync(this.file).size <= LIMIT_BYTES) return;
        // One character to a byte, so that a position in the text is one in the file.
        const line = ADDRESS_LINE.exec(this.#read('latin1'));
        truncateSync(this.file, line === null ? 0 : line.index + line[0].length);
      });
    trim();
    ifPossible(() => watch(this.file, { signal, persistent: false }, trim).on('error', trim));
  }

  #read(encoding: BufferEncoding): string {
    return ifPossible(() => readFileSync(this.file, encoding)) ?? '';
  }
}

/** The user may delete the file at any time, and the host runs on without it. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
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
  return excerpt.length > EXCERPT_LENGTH ? `${excerpt.slice(0, EXCERPT_LENGTH)}…` : excerpt;
}
