/** Debian's Chromium, and the ways in which a browser reaches an engine from elsewhere. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { chromium } from '@playwright/test';

export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

/** It finds `belfry.test` on loopback, and no other name. */
export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: [
    '--host-resolver-rules=MAP belfry.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    '--no-proxy-server',
  ],
};

export const launchBrowser = () => chromium.launch(CHROMIUM);

/** Listens on a free port of loopback. */
export async function listening(server: Server) {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Passes bytes on untouched, as `ssh -L` does. */
export const startForward = (to: string) =>
  listening(
    createServer((socket) =>
      pipeline(socket, connect(Number(new URL(to).port), '127.0.0.1'), socket, () => {}),
    ),
  );

/** Ends TLS for `belfry.test` and `localhost`, with a certificate that it leaves in `folder`. */
export async function startHttpsProxy(to: string, folder: string) {
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const make = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=belfry.test -addext'.split(' ');
  const names = 'subjectAltName=DNS:belfry.test,DNS:localhost';
  execFileSync('openssl', [...make, names, '-keyout', key, '-out', certificate], { stdio: 'pipe' });
  const tls = { key: readFileSync(key), cert: readFileSync(certificate) };
  const server = createHttpsServer(tls, (incoming, response) => {
    const { method, headers, url } = incoming;
    const outgoing = request(to + url, { method, headers, agent: false }, (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode!, reply.headers), () => {}),
    );
    incoming.pipe(outgoing).on('error', () => {
      if (!response.headersSent) response.writeHead(502).end('<h1>Bad Gateway</h1>');
    });
  });
  return { ...(await listening(server)), certificate };
}
