import { Refusal } from '../../../../shared/refusal';
import { apiUrl, MCP_PATH } from '../../store/api-address';
import { newSecret } from '../../store/random-secret';
import type { Stores } from '../../store/stores';
import { usersDshHome, type HomeSources } from '../home';
import { profileFile, profilesIn, readText } from './files';
import { toolProblems } from './messages';
import { hasEntry, PATCH_FILE, patchFile, setEntry } from './patch-file';

export type ToolSources = HomeSources & Pick<Stores, 'home' | 'tokens'>;

const ENTRY_ID = 'belfry-tools';
const HAS_SERVER_NAME = /^[^#\n]*\bserverName["']?: *["']?belfry(?![\w-])/m;

function mcpUrl({ home }: ToolSources): string | null {
  const url = apiUrl(home);
  return url && url + MCP_PATH;
}

/** Belfry keeps only the hash of the entry's token. */
function ourToken(sources: ToolSources): string | undefined {
  const source = readText(patchFile(usersDshHome(sources)));
  return source.match(/(?<=Bearer\s+)[\w-]+/g)?.find((token) => sources.tokens.isDshs(token));
}

/** `stale`: the entry has only one of this Belfry's address and token. `foreign`: it has neither. */
export function toolsState(sources: ToolSources): 'absent' | 'current' | 'stale' | 'foreign' {
  const home = usersDshHome(sources);
  if (!hasEntry(home, ENTRY_ID)) return 'absent';
  const url = mcpUrl(sources);
  const hasAddress = url !== null && readText(patchFile(home)).includes(url);
  const hasToken = ourToken(sources) !== undefined;
  if (hasAddress && hasToken) return 'current';
  return hasAddress || hasToken ? 'stale' : 'foreign';
}

/** Brings the entry's address and token up to date, if the user has added it. */
export async function refreshTools(sources: ToolSources): Promise<void> {
  if (toolsState(sources) === 'stale') await setTools(sources, true);
}

/** Adds Belfry's MCP server to DSH's configuration, or removes it. */
export async function setTools(sources: ToolSources, installed: boolean): Promise<void> {
  const home = usersDshHome(sources);
  if (!installed) return hasEntry(home, ENTRY_ID) ? setEntry(home, ENTRY_ID, null) : undefined;
  const url = mcpUrl(sources);
  if (!url) throw new Refusal('unavailable', toolProblems.noGateway);
  const token = ourToken(sources) ?? newSecret();
  await setEntry(home, ENTRY_ID, entry(url, token), (rest) => refuseTakenName(home, rest));
  sources.tokens.noteDshs(token);
}

/** It names a package of DSH's own and no file of Belfry's, so DSH boots without Belfry. */
function entry(url: string, token: string): object {
  return {
    name: '@deepseek-ai/dsh-mcp-client',
    config: {
      serverName: 'belfry',
      transport: 'streamable-http',
      url,
      headers: { Authorization: `Bearer ${token}` },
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
