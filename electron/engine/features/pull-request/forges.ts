// The user's own `gh` and `glab`, which hold their login. Belfry never sees it.
import * as z from 'zod';
import { webPageOf, type Address } from './address';
import { outputOf, ProgramFailure, type Ended, type Run } from './programs';
import { withoutQuickActions, type RequestText } from './request-text';

/** A branch of one repository, to be merged into a branch of the same or of another. */
export interface Proposal {
  from: Address;
  branch: string;
  into: Address;
  base: string;
}

export interface Forge {
  /** The branch's requests, closed ones included. */
  requests(): Promise<{ url: string; open: boolean }[]>;
  /** Gives the request's address. It pushes nothing. */
  create(text: RequestText): Promise<string>;
}

const webUrl = z.url({ protocol: /^https?$/ });
/** With `=`, no value can be taken for a flag. */
const flags = (values: Record<string, string>): string[] =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

function listed<Item>(item: z.ZodType<Item>, ended: Ended): Item[] {
  const output = outputOf(ended);
  try {
    // `glab` prints its warnings before the list.
    return z.array(item).parse(JSON.parse(/^\[[^]*/m.exec(output)?.[0] ?? (output || '[]')));
  } catch {
    throw new ProgramFailure(output);
  }
}

/** `glab` can fail with exit code 0, so only an address is proof. */
function createdUrl(ended: Ended): string {
  const url = ended.output.match(/https?:\/\/\S+/g)?.at(-1);
  if (!ended.ok || !url) throw new ProgramFailure(ended.remarks || ended.output);
  return url;
}

const ghRequest = z.object({
  url: webUrl,
  state: z.string(),
  headRepositoryOwner: z.object({ login: z.string() }).nullish(),
});

function gh(run: Run, { from, branch, into, base }: Proposal): Forge {
  const repo = `${new URL(into.origin).hostname}/${into.path}`;
  const [owner = ''] = from.path.toLowerCase().split('/');
  return {
    async requests() {
      const json = Object.keys(ghRequest.shape).join();
      const args = flags({ repo, head: branch, state: 'all', json });
      // Anyone's fork can have a branch of the same name.
      return listed(ghRequest, await run('gh', ['pr', 'list', ...args]))
        .filter((it) => (it.headRepositoryOwner?.login.toLowerCase() ?? owner) === owner)
        .map(({ url, state }) => ({ url, open: state === 'OPEN' }));
    },
    async create({ title, body }) {
      const head = from.path === into.path ? branch : `${owner}:${branch}`;
      const args = flags({ repo, head, base, title, 'body-file': '-' });
      return createdUrl(await run('gh', ['pr', 'create', ...args], { input: body }));
    },
  };
}

const glabRequest = z.object({
  web_url: webUrl,
  state: z.string(),
  source_project_id: z.number(),
  target_project_id: z.number(),
});

function glab(run: Run, { from, branch, into, base }: Proposal): Forge {
  // Unless it sees a remote for each project, it fails, or adds one to the user's repository.
  const env = {
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: 'remote.glab-base.url',
    GIT_CONFIG_VALUE_0: webPageOf(into),
    GIT_CONFIG_KEY_1: 'remote.glab-head.url',
    GIT_CONFIG_VALUE_1: webPageOf(from),
  };
  const about = { repo: webPageOf(into), 'source-branch': branch };
  return {
    async requests() {
      const args = ['mr', 'list', '--all', ...flags({ ...about, output: 'json' })];
      return listed(glabRequest, await run('glab', args))
        .filter((it) => from.path !== into.path || it.source_project_id === it.target_project_id)
        .map(({ web_url: url, state }) => ({ url, open: state === 'opened' }));
    },
    async create({ title, body }) {
      // It wants a description, and takes `-` for a wish to open an editor.
      const description = withoutQuickActions(body === '' || body === '-' ? `${title}.` : body);
      const more = { head: webPageOf(from), 'target-branch': base, title, description };
      const args = ['mr', 'create', '--yes', ...flags({ ...about, ...more })];
      return createdUrl(await run('glab', args, { env }));
    },
  };
}

/** The program that is installed and logged in to the repository's server, if either is. */
export async function forgeFor(run: Run, proposal: Proposal): Promise<Forge | null> {
  const { from, into } = proposal;
  const forge = await loggedIn(run, proposal);
  if (forge || !into.overSsh) return forge;
  // People with two accounts give a server another name in their SSH settings.
  const settings = await run('ssh', ['-G', '--', new URL(into.origin).hostname]);
  const origin = `https://${/^hostname (?:ssh\.)?([\w.-]+)$/m.exec(settings.output)?.[1] ?? ''}`;
  if (origin === into.origin || !URL.canParse(origin)) return null;
  return loggedIn(run, { ...proposal, from: { ...from, origin }, into: { ...into, origin } });
}

async function loggedIn(run: Run, proposal: Proposal): Promise<Forge | null> {
  const { host, hostname } = new URL(proposal.into.origin);
  const knows = async (program: string, name: string): Promise<boolean> =>
    (await run(program, ['auth', 'status', `--hostname=${name}`])).ok;
  if (await knows('gh', hostname)) return gh(run, proposal);
  return (await knows('glab', host)) ? glab(run, proposal) : null;
}
