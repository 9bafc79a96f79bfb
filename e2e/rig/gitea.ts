/** A real Gitea on loopback, with one user. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { forgesFolder } from '../../build/setup/forges.mjs';
import { gitIn } from './repository';
import { startWebhook } from './webhook';

/* eslint-disable @typescript-eslint/no-explicit-any -- tests read the raw API */

const [USER, PASSWORD] = ['ada', 'a-test-password'];
const NOBODY = 65534;

const settings = (folder: string, origin: URL) => `
WORK_PATH = ${folder}
[server]
HTTP_ADDR = ${origin.hostname}
HTTP_PORT = ${origin.port}
ROOT_URL = ${origin.href}
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1000$50
[webhook]
ALLOWED_HOST_LIST = loopback
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

export async function startGitea() {
  const spare = await startWebhook();
  await spare.close();
  const { origin } = spare;

  // Gitea will not run as root, and no other user can reach root's cache.
  const folder = mkdtempSync(join(tmpdir(), 'belfry-gitea-'));
  const [program, config] = [join(folder, 'gitea'), join(folder, 'app.ini')];
  copyFileSync(join(forgesFolder, 'gitea'), program);
  writeFileSync(config, settings(folder, new URL(origin)));
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid) for (const path of [folder, config]) chownSync(path, NOBODY, NOBODY);
  const options = { ...owner, cwd: folder, env: { PATH: '/usr/bin:/bin', HOME: folder } };

  const server = spawn(program, ['web', '--quiet', '-c', config], {
    ...options,
    stdio: ['ignore', 'ignore', 2],
  });
  const exited = once(server, 'exit');
  while (!(await fetch(`${origin}/api/healthz`).catch(() => null))?.ok) {
    if (server.exitCode !== null) throw new Error('Gitea did not start');
    await sleep(100);
  }
  const account = ['--username', USER, '--password', PASSWORD, '--email', 'ada@example.test'];
  execFileSync(program, ['admin', 'user', 'create', '-c', config, ...account], options);

  async function api(method: string, path: string, body?: object): Promise<any> {
    const response = await fetch(`${origin}/api/v1/${path}`, {
      method,
      headers: {
        authorization: `Basic ${btoa(`${USER}:${PASSWORD}`)}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    const answer = await response.text();
    if (!response.ok) throw new Error(`Gitea: ${response.status} ${answer}`);
    return answer && JSON.parse(answer);
  }

  let published = 0;
  return {
    origin,
    api,
    /** Gives a repository a new remote here, with its `main`. The address holds the password. */
    async publish(repository: string, remote = 'origin') {
      const name = `project-${++published}`;
      await api('POST', 'user/repos', { name });
      const path = `${USER}/${name}`;
      const url = `${origin.replace('//', `//${USER}:${PASSWORD}@`)}/${path}.git`;
      gitIn(repository, 'remote', 'add', remote, url);
      gitIn(repository, 'push', '--set-upstream', remote, 'main');
      // Gitea takes note of a first push a moment later, and until then offers no pull request.
      while ((await api('GET', `repos/${path}`)).empty) await sleep(50);
      return { path, url, pulls: (): Promise<any[]> => api('GET', `repos/${path}/pulls`) };
    },
    /** Does what a user does with a link to the form: signs in, and submits it as it is filled in. */
    submitForm: (link: string) => submitForm(origin, link),
    async stop() {
      server.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
export type Gitea = Awaited<ReturnType<typeof startGitea>>;

async function submitForm(origin: string, link: string): Promise<void> {
  const cookies = new Map<string, string>();
  async function visit(url: string, fields?: Record<string, string>) {
    const response = await fetch(url, {
      headers: { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') },
      redirect: 'manual',
      ...(fields && { method: 'POST', body: new URLSearchParams(fields) }),
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(cookie) ?? [];
      cookies.set(name, value);
    }
    const page = await response.text();
    if (response.status >= 400) throw new Error(`Gitea: ${response.status} at ${url}: ${page}`);
    return page;
  }
  await visit(`${origin}/user/login`, { user_name: USER, password: PASSWORD });
  const page = await visit(link);
  const field = (pattern: RegExp) => unescapeHtml(pattern.exec(page)?.[1] ?? '');
  await visit(link, {
    _csrf: field(/name="_csrf" value="([^"]*)"/),
    title: field(/name="title"[^>]*?\svalue="([^"]*)"/),
    content: field(/<textarea[^>]*name="content"[^>]*>([^<]*)/),
  });
}

const unescapeHtml = (html: string) =>
  html
    .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)))
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
