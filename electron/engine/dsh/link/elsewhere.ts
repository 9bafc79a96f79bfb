// Through a tunnel, another computer's DSH has a loopback address. Its data gives it away.
import { join } from 'node:path';
import * as z from 'zod';
import type { Stores } from '../../store/stores';
import { isAnnounced } from '../bridge/folder';
import { usersDshHome, type HomeSources } from '../home';
import type { Host } from '../host';
import { profilesIn, readText } from '../integrations/files';
import { isLoopback } from './address';
import { linkNotices } from './messages';

const NOTICE = 'host-elsewhere';
const WORKSPACES_FILE = 'storages/workspace.json';

const tunnelled = new WeakSet<Host>();
const tunnels = ({ ledger }: HomeSources) => ledger.shelf('tunnels', z.literal(true));

export const isElsewhere = (host: Host): boolean => !isLoopback(host.origin) || tunnelled.has(host);

/** Goes by the last connection, so that no DSH here takes over while a tunnel is down. */
export const leadsElsewhere = (sources: HomeSources, origin: string): boolean =>
  !isLoopback(origin) || tunnels(sources).get(origin) === true;

/** For a new connection to an address that the user gave. */
export async function locate(
  parts: HomeSources & Pick<Stores, 'notices' | 'settings'>,
  host: Host,
): Promise<void> {
  const { origin } = host;
  if (!isLoopback(origin)) return;
  let home = usersDshHome(parts);
  let isTunnel = !(await livesIn(home, host));
  // The login shell is slow, so it is asked only before an address is first taken for a tunnel.
  if (isTunnel && !leadsElsewhere(parts, origin)) {
    home = await (await import('../supervision/user-setup')).askForDshHome(parts);
    isTunnel = !(await livesIn(home, host));
  }
  if (isTunnel) tunnelled.add(host);
  if (isTunnel === leadsElsewhere(parts, origin)) return;
  if (isTunnel) tunnels(parts).put(origin, true);
  else tunnels(parts).delete(origin);
  // Whoever has used DSH here too may only have given Belfry the wrong folder.
  if (!isTunnel || profilesIn(home).length === 0) return parts.notices.clear(NOTICE);
  const [title, body] = [linkNotices.elsewhere, linkNotices.noBridgeThere(origin, home)];
  parts.notices.raise({ id: NOTICE, kind: 'host', title, body });
}

const livesIn = async (home: string, host: Host): Promise<boolean> =>
  isAnnounced(home, host.origin) || keepsWorkspacesIn(home, host);

/** Their ids are random. Two that have no workspace at all cannot be told apart. */
async function keepsWorkspacesIn(home: string, host: Host): Promise<boolean> {
  const { workspaces } = await host.workspaces();
  const stored = readText(join(home, WORKSPACES_FILE));
  return workspaces.length === 0
    ? !stored.includes('"path"')
    : workspaces.every(({ id }) => stored.includes(id));
}
