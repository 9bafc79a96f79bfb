import { SECOND, toIso } from '../../../shared/time';
import { bridgeClient } from './bridge/client';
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
 * or refuses this one, and `HostGone` if nothing that is DSH answers. The bridge is looked for
 * only in `dshHome`.
 */
export async function connectHost(
  address: HostAddress,
  dshHome: () => string | null = () => null,
): Promise<Host> {
  const connection = new Connection(address);
  try {
    return new WireHost(
      connection,
      await openDialect(connection),
      bridgeClient(connection, dshHome),
    );
  } catch (error) {
    throw failureToConnect(connection, error);
  }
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
