/** A real ntfy, Mailpit and tinyproxy, each on loopback. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { channelServersFolder } from '../../build/setup/channel-servers.mjs';
import { startWebhook } from './webhook';

/* eslint-disable @typescript-eslint/no-explicit-any -- tests read the raw API */

export async function spareAddress() {
  const spare = await startWebhook();
  await spare.close();
  return new URL(spare.origin).host;
}

async function answers(address: string) {
  const { hostname, port } = new URL(`http://${address}`);
  const socket = connect(Number(port), hostname);
  const isUp = await once(socket, 'connect').then(Boolean, () => false);
  socket.destroy();
  return isUp;
}

async function startServer(
  program: string,
  addresses: string[],
  argsIn: (folder: string) => string[],
) {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-server-'));
  const server = spawn(program, argsIn(folder), { env: { PATH: '/usr/bin:/bin', HOME: folder } });
  const exited = once(server, 'exit');
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (log += chunk));
  for (const address of addresses) {
    while (!(await answers(address))) {
      if (server.exitCode !== null) throw new Error(`${program} did not start: ${log}`);
      await sleep(50);
    }
  }
  return {
    log: () => log,
    async stop() {
      server.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}

/** For 127.0.0.1. A process trusts it if NODE_EXTRA_CA_CERTS names `cert`. */
export function makeCertificate(folder: string) {
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const kind = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'.split(' ');
  const name = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...kind, ...name, '-out', cert, '-keyout', key], { stdio: 'ignore' });
  return { cert, key };
}
type Certificate = ReturnType<typeof makeCertificate>;

export async function startNtfy(tls?: Certificate) {
  const [plain, secure] = [await spareAddress(), await spareAddress()];
  const https = tls
    ? ['--listen-https', secure, '--cert-file', tls.cert, '--key-file', tls.key]
    : [];
  const args = ['serve', '--listen-http', plain, ...https];
  return {
    ...(await startServer(
      join(channelServersFolder, 'ntfy'),
      tls ? [plain, secure] : [plain],
      () => args,
    )),
    origin: `http://${plain}`,
    secureOrigin: `https://${secure}`,
    /** Oldest first. */
    async messages(topic: string): Promise<any[]> {
      const lines = await (await fetch(`http://${plain}/${topic}/json?poll=1`)).text();
      return lines.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
    },
  };
}

export const MAIL_LOGIN = { user: 'me@example.test', secret: 'a pass:word@1' };

/** It takes only `MAIL_LOGIN`, and only mail to example.test. */
export async function startMailpit(tls?: Certificate & { by: 'tls' | 'starttls' }) {
  const [smtp, web] = [await spareAddress(), await spareAddress()];
  const security = tls
    ? ['--smtp-tls-cert', tls.cert, '--smtp-tls-key', tls.key, `--smtp-require-${tls.by}`]
    : ['--smtp-auth-allow-insecure'];
  const server = await startServer(join(channelServersFolder, 'mailpit'), [smtp, web], (folder) => {
    const logins = join(folder, 'logins');
    const digest = execFileSync('openssl', ['sha1', '-binary'], { input: MAIL_LOGIN.secret });
    writeFileSync(logins, `${MAIL_LOGIN.user}:{SHA}${digest.toString('base64')}\n`);
    return [
      ...['--smtp', smtp, '--listen', web, '--database', join(folder, 'mail.db'), ...security],
      ...['--smtp-auth-file', logins, '--smtp-allowed-recipients', '@example\\.test$'],
      ...['--disable-version-check', '--smtp-disable-rdns'],
    ];
  });
  const api = async (path: string): Promise<any> =>
    (await fetch(`http://${web}/api/v1/${path}`)).json();
  return {
    ...server,
    smtp,
    origin: `http://${web}`,
    /** Newest first, each with its `Text` and `HTML`. */
    messages: async (): Promise<any[]> =>
      Promise.all((await api('messages')).messages.map(({ ID }: any) => api(`message/${ID}`))),
  };
}

/** `rules` are lines of its configuration, such as `ConnectPort 443`. */
export async function startProxy(...rules: string[]) {
  const address = await spareAddress();
  const [host, port] = address.split(':');
  const server = await startServer('tinyproxy', [address], (folder) => {
    const file = join(folder, 'tinyproxy.conf');
    const lines = [`Listen ${host}`, `Port ${port}`, 'Timeout 30', 'LogLevel Connect', ...rules];
    writeFileSync(file, `${lines.join('\n')}\n`);
    return ['-d', '-c', file];
  });
  return { ...server, address };
}
