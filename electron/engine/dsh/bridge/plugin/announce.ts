import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOSTS_FOLDER } from '../contract';
import type { Dsh } from './dsh';
import { harmlessly } from './harmlessly';

/** Leaves this host's address where Belfry looks, for as long as the bridge is loaded. */
export async function announce(dsh: Dsh, bridgeFolder: string): Promise<void> {
  await dsh.get('loader')?.await();
  const folder = join(bridgeFolder, HOSTS_FOLDER);
  // During an update, the bridge that leaves must not delete the file of the one that comes.
  const file = join(folder, `${process.pid}-${randomUUID()}`);
  dsh.effect(() => () => harmlessly(() => rmSync(file, { force: true })));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, `${originOf(dsh)}\n`, { mode: 0o600 });
}

const originOf = (dsh: Dsh): string => `http://127.0.0.1:${dsh.webServer.port}`;

/** Null in a DSH that has no login. */
export function launchToken(dsh: Dsh): string | null {
  const origin = originOf(dsh);
  // From 0.2.3 on, each way of logging in adds its address to this list.
  const entries: { url?: string; openUrl?: string }[] = [];
  dsh.emit(dsh.webServer, 'webserver/entry-url', origin, entries);
  const offered = entries
    .map(({ url, openUrl }) => openUrl ?? url)
    .find((url) => url?.startsWith(`${origin}/?token=`));
  const url = offered ?? dsh.get('connection')?.authenticatedUrl?.(origin) ?? origin;
  return new URL(url).searchParams.get('token');
}
