/** A way to a real host that a test can watch and cut. */
import { once } from 'node:events';
import { createServer, request as httpRequest, type IncomingMessage } from 'node:http';
import { connect, type AddressInfo, type Socket } from 'node:net';
import type { RealHost } from './real-host';

export async function startRelay(dsh: RealHost) {
  const host = `127.0.0.1:${dsh.port}`;
  const headersOf = ({ headers }: IncomingMessage) => ({
    ...headers,
    host,
    ...(headers.origin && { origin: `http://${host}` }),
  });
  const calls: string[] = [];
  const withheld = new Set<string>();
  const sockets = new Set<Socket>();

  const server = createServer((request, response) => {
    const { method, url: path = '' } = request;
    calls.push(path);
    if (withheld.has(path)) return;
    const options = { host: '127.0.0.1', port: dsh.port, method, path, agent: false };
    const outgoing = httpRequest({ ...options, headers: headersOf(request) }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    request.pipe(outgoing).on('error', () => response.destroy());
    response.on('close', () => outgoing.destroy());
  });
  server.on('upgrade', (request, socket) => {
    const lines = Object.entries(headersOf(request)).map((header) => header.join(': '));
    const upstream = connect(dsh.port, '127.0.0.1');
    upstream.write([`GET ${request.url} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
    upstream.on('error', () => socket.destroy());
    socket.on('error', () => {}).on('close', () => upstream.destroy());
    socket.pipe(upstream).pipe(socket);
  });
  server.on('connection', (socket) =>
    sockets.add(socket.on('close', () => sockets.delete(socket))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    url,
    loginUrl: dsh.loginUrl.replace(dsh.url, url),
    home: dsh.home,
    workspace: dsh.workspace,
    /** The path of each request so far. */
    calls,
    /** Requests for these paths never reach DSH, and get no answer. */
    withheld,
    /** Drops every connection, as DSH does to a client that slept. */
    cut,
    stop() {
      server.close();
      cut();
    },
  };
}
