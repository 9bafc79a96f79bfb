import { stripVTControlCharacters } from 'node:util';
import { invalid } from '../../../../shared/refusal';
import { addressProblems } from './messages';

/** Where a host listens, and the token that buys a login there. */
export interface Address {
  origin: string;
  token: string | null;
}

const PRINTED_LABEL = /dsh web:\s*(?=http)/g;
const WITH_SCHEME = /https?:\/\/(?:\[[\da-f:]+\])?[\w.:@%/?=&~-]*/i;
const WITHOUT_SCHEME = /(?:localhost|\[[\da-f:]+\]|[\w-]+(?:\.[\w-]+)+):\d+[\w./?=&%~-]*/i;
const ONLY_A_PORT = /^:?(\d+)$/;
/** A line that holds nothing but the rest of an address, and perhaps DSH's note of another. */
const WRAPPED_LINE = /[ \t]*\r?\n[ \t]*(?=[\w.:/?=&%-]+["'”]?[ \t]*(?:\(.*)?\r?$)/gm;

export const isLoopback = (origin: string): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(origin).hostname);

/** Reads an address, alone or amid whatever was copied from a terminal along with it. */
export function parseAddress(pasted: string): Address {
  const url = URL.parse(findUrl(pasted));
  if (url === null) throw invalid('address', addressProblems.notAnAddress);
  if (url.protocol === 'http:' && !isLoopback(url.origin)) {
    throw invalid('address', addressProblems.plainHttp(url.host));
  }
  return { origin: url.origin, token: url.searchParams.get('token') || null };
}

function findUrl(pasted: string): string {
  const plain = stripVTControlCharacters(pasted).normalize('NFKC').trim();
  // Scrollback can hold the lines of earlier hosts, whose tokens died with them.
  const latest = (plain.split(PRINTED_LABEL).at(-1) ?? '').replace(WRAPPED_LINE, '');
  const port = ONLY_A_PORT.exec(latest)?.[1];
  const bare = port === undefined ? WITHOUT_SCHEME.exec(latest)?.[0] : `127.0.0.1:${port}`;
  const url = WITH_SCHEME.exec(latest)?.[0] ?? (bare === undefined ? '' : `http://${bare}`);
  return url.replace(/[.:]+$/, '');
}
