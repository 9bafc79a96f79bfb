import { SECOND, toIso } from '../../../shared/time';
import { bridgeClient, type BridgePlace } from './bridge/client';
import { HostRefusal, onRefusal, type Host } from './host';
import { Connection, LoginNeeded, type HostAddress } from './wire/connection';
import type { Dialect } from './wire/dialect';
import { openDialect01 } from './wire/v01/dialect';
import { openDialect02 } from './wire/v02/dialect';
import { WireHost } from './wire/wire-host';

export { LoginNeeded, type HostAddress };

export interface Login {
  name: string;
  value: string;
  /** An ISO instant. */
  expiresAt: string;
}

const COOKIE = /^(dsh-auth-[^=]*)=([^;]*)/;
const USUAL_LOGIN_SECONDS = 30 * 24 * 3600;

/**
 * Connects in whichever dialect the host speaks today. Throws `LoginNeeded` if it wants a login
 * or refuses this one, and `HostGone` if nothing that is DSH answers. Without a `place`, no bridge
 * is looked for.
 */
export async function connectHost(
  address: HostAddress,
  place: BridgePlace | null = null,
): Promise<Host> {
  const connection = new Connection(address);
  try {
    return new WireHost(
      connection,
      await openDialect(connection),
      bridgeClient(connection, place, Date.now()),
    );
  } catch (error) {
    throw failureToConnect(connection, error);
  }
}

/** The token that `dsh web` printed, from the bridge that announced this host. Null without one. */
export async function askForToken(origin: string, dshHome: string): Promise<string | null> {
  const connection = new Connection({ origin });
  const ask = bridgeClient(connection, { dshHome: () => dshHome, given: false }, 0);
  const token = await ask('launchToken', {}).catch(() => null);
  connection.end('The bridge has been asked');
  return token;
}

/** Trades the token that `dsh web` prints for a cookie. Throws `LoginNeeded` if it is stale. */
export async function logIn(origin: string, token: string): Promise<Login> {
  const connection = new Connection({ origin });
  const { headers } = await connection
    .request('GET', `/?${new URLSearchParams({ token }).toString()}`)
    .catch((error: unknown) => {
      throw failureToConnect(connection, error);
    });
  const noLogin = connection.end('This address gives no DSH login');
  const cookie = headers['set-cookie']?.find((header) => COOKIE.test(header)) ?? '';
  const [, name, value] = COOKIE.exec(cookie) ?? [];
  if (!name || !value) throw noLogin;
  const seconds = Number(/;\s*max-age=(\d+)/i.exec(cookie)?.[1] ?? USUAL_LOGIN_SECONDS);
  return { name, value, expiresAt: toIso(Date.now() + seconds * SECOND) };
}

/** No call gives DSH's version, but only the old API has this one. */
async function openDialect(connection: Connection): Promise<Dialect> {
  return connection.call('host.describe', {}).then(
    () => openDialect01(connection),
    onRefusal('', () => openDialect02(connection)),
  );
}

function failureToConnect(connection: Connection, error: unknown): unknown {
  const gone = connection.end('What answers at this address is not a DSH that Belfry knows');
  if (connection.loginRefused) return new LoginNeeded();
  return error instanceof HostRefusal ? gone : error;
}
