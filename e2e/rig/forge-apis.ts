/** As much of GitHub's and GitLab's APIs as the real `gh` and `glab` use, on loopback. */
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { forgesFolder } from '../../build/setup/forges.mjs';
import { gitIn, writeFiles } from './repository';
import { startWebhook, type Received } from './webhook';

/** `gh` speaks plain HTTP to this one name. Both programs reach it only through the proxy. */
export const HOSTS = { gh: 'github.localhost', glab: 'gitlab.localhost' };
export type Program = keyof typeof HOSTS;

export interface MadeRequest {
  url: string;
  title: string;
  body: string;
  head: string;
  base: string;
  open: boolean;
}

/** Logs both programs in, in `home`. */
export async function startForgeApis(home: string) {
  const server = await startWebhook();
  const made: MadeRequest[] = [];
  const forges = {
    made,
    /** Called once a request has been made, before the program hears of it. It may throw. */
    onMade: (): unknown => undefined,
    env: {
      HOME: home,
      XDG_CONFIG_HOME: join(home, '.config'),
      SHELL: '/bin/sh',
      PATH: [forgesFolder, process.env.PATH].join(delimiter),
      HTTP_PROXY: server.origin,
      HTTPS_PROXY: server.origin,
      NO_PROXY: '127.0.0.1',
      DO_NOT_TRACK: '1',
      GH_TELEMETRY: 'false',
      GLAB_SEND_TELEMETRY: 'false',
    },
    /** Gives a repository a remote on that server, whose commits are in the bare repository `store`. */
    host(repository: string, program: Program, store: string, remote = 'origin', owner = 'ada') {
      const url = `http://${HOSTS[program]}/${owner}/project.git`;
      gitIn(repository, 'clone', '--bare', '.', store);
      gitIn(repository, 'remote', 'add', remote, url);
      gitIn(repository, 'config', `url.${store}.insteadOf`, url);
      gitIn(repository, 'fetch', remote);
    },
    close: server.close,
  };
  const api = `api_host: "${new URL(server.origin).host}", api_protocol: http`;
  writeFiles(join(home, '.config'), {
    'gh/config.yml': 'version: "1"\n',
    'gh/hosts.yml': `${HOSTS.gh}: {user: ada, oauth_token: t, users: {ada: {oauth_token: t}}}\n`,
    'glab-cli/config.yml': `hosts:\n  ${HOSTS.glab}: {token: t, ${api}}\n`,
  });
  chmodSync(join(home, '.config', 'glab-cli', 'config.yml'), 0o600);

  async function make(page: string, request: Omit<MadeRequest, 'url' | 'open'>) {
    const url = `${page}/${made.length + 1}`;
    made.push({ ...request, url, open: true });
    await forges.onMade();
    return url;
  }

  async function gitHub({ body }: Received) {
    const { query = '', variables = {} } = JSON.parse(body || '{}');
    if (query.includes('createPullRequest')) {
      const { title, body, headRefName: head, baseRefName: base } = variables.input;
      const url = await make(`http://${HOSTS.gh}/ada/project/pull`, { title, body, head, base });
      return { data: { createPullRequest: { pullRequest: { id: 'P', url } } } };
    }
    const nodes = made
      .filter(({ head }) => head.replace(/.*:/, '') === variables.headBranch)
      .map(({ url, open }) => ({
        url,
        state: open ? 'OPEN' : 'MERGED',
        headRepositoryOwner: { login: 'Ada' },
      }));
    const repository = { id: 'R', name: variables.name, owner: { login: variables.owner } };
    return { data: { repository: { ...repository, pullRequests: { nodes } } } };
  }

  async function gitLab({ url, body }: Received) {
    if (!url.pathname.endsWith('/merge_requests'))
      return { id: 1, username: 'ada', merge_requests_enabled: true };
    if (body) {
      const { title, description, source_branch: head, target_branch: base } = JSON.parse(body);
      const page = `http://${HOSTS.glab}/ada/project/-/merge_requests`;
      return { id: 1, iid: 1, web_url: await make(page, { title, body: description, head, base }) };
    }
    return made
      .filter(({ head }) => head === url.searchParams.get('source_branch'))
      .map(({ url, open }) => ({ id: 1, web_url: url, state: open ? 'opened' : 'merged' }));
  }

  server.reply = (received) =>
    (received.url.hostname.endsWith(HOSTS.gh) ? gitHub(received) : gitLab(received)).then(
      (body) => ({ headers: { 'content-type': 'application/json' }, body }),
      () => ({ status: 422 }),
    );
  return forges;
}
