import { Refusal } from '../../../../shared/refusal';
import { apiUrl, MCP_PATH } from '../../store/api-address';
import type { Stores } from '../../store/stores';
import { usersDshHome, type HomeSources } from '../home';
import { profileFile, profilesIn, readText } from './files';
import { toolProblems } from './messages';
import { hasEntry, PATCH_FILE, patchFile, setEntry } from './patch-file';

export type ToolSources = HomeSources & Pick<Stores, 'home' | 'secrets'>;

const ENTRY_ID = 'belfry-tools';
const HAS_SERVER_NAME = /^[^#\n]*\bserverName["']?: *["']?belfry(?![\w-])/m;

function endpoint({ home, secrets }: ToolSources): { url: string; token: string } | null {
  const [url, token] = [apiUrl(home), secrets.get('mcp-token')];
  return url && token ? { url: url + MCP_PATH, token } : null;
}

/** `moved`: the entry is this Belfry's, at an old address. `foreign`: it holds another token. */
export function toolsState(sources: ToolSources): 'absent' | 'current' | 'moved' | 'foreign' {
  const home = usersDshHome(sources);
  if (!hasEntry(home, ENTRY_ID)) return 'absent';
  const source = readText(patchFile(home));
  const ours = endpoint(sources);
  if (!ours || !source.includes(ours.token)) return 'foreign';
  return source.includes(ours.url) ? 'current' : 'moved';
}

/** Points the entry at the gateway's new port, if the user has added it. */
export async function refreshTools(sources: ToolSources): Promise<void> {
  if (toolsState(sources) === 'moved') await setTools(sources, true);
}

/** Adds Belfry's MCP server to DSH's configuration, or removes it. */
export async function setTools(sources: ToolSources, installed: boolean): Promise<void> {
  const home = usersDshHome(sources);
  if (installed)
    await setEntry(home, ENTRY_ID, entry(sources), (rest) => refuseTakenName(home, rest));
  else if (hasEntry(home, ENTRY_ID)) await setEntry(home, ENTRY_ID, null);
}

/** It names a package of DSH's own and no file of Belfry's, so DSH boots without Belfry. */
function entry(sources: ToolSources): object {
  const ours = endpoint(sources);
  if (!ours) throw new Refusal('unavailable', toolProblems.noGateway);
  return {
    name: '@deepseek-ai/dsh-mcp-client',
    config: {
      serverName: 'belfry',
      transport: 'streamable-http',
      url: ours.url,
      headers: { Authorization: `Bearer ${ours.token}` },
      // Left to itself, DSH gives up on a server that has been down for three minutes.
      reconnect: { maxAttempts: '1000000000', maxDelayMs: '15000' },
    },
  };
}

function refuseTakenName(home: string, usersEntries: string): void {
  const taken = HAS_SERVER_NAME.test(usersEntries)
    ? patchFile(home)
    : profilesIn(home)
        .map((profile) => profileFile(home, profile, PATCH_FILE))
        .find((each) => HAS_SERVER_NAME.test(readText(each)));
  if (taken) throw new Refusal('conflict', toolProblems.nameTaken(taken));
}
