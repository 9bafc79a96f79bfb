import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { WEB_PATHS } from '../../shared/web';
import type { Engine } from '../engine/engine';
import { KNOCK_PATH, MCP_PATH } from '../engine/store/api-address';
import { answerKnock } from '../engine/store/knocks';
import { HOOK_PATH } from '../engine/triggers/hook/keys';
import { bearerToken, denialAnswer, isForeign, type Denial } from './guards';
import type { Routed } from './routes';
import { loginOf } from './web/browser-login';

export type Guarded = Routed & Pick<Engine, 'hooks'>;

/** The page holds no data, and is what logs a browser in. */
const isPublic = (path: string): boolean =>
  path === WEB_PATHS.login || /^\/(assets\/\w[\w.-]*)?$/.test(path);

/** Turns strangers away, and loads the routes for the first caller who is let in. */
export function doorkeeper(engine: Guarded, port: number, url: string): RequestListener {
  const { home, tokens, settings, log } = engine;
  const knocked = new WeakSet<Socket>();
  const isUsers = ({ socket, headers }: IncomingMessage): boolean =>
    knocked.has(socket) ||
    (tokens.admit(bearerToken(headers), 'api', Date.now()) ?? loginOf(tokens, headers)) !== null;
  let routes: Promise<RequestListener> | undefined;

  return (request, response) => {
    const [path = ''] = (request.url ?? '').split('?', 1);
    const token = bearerToken(request.headers);
    response.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
    const fail = (error: unknown): void => {
      log.error('in the gateway', error);
      response.destroy();
    };
    // A tunnel sends a `Host` of its own. Only the hook's token counts, which no page is given.
    if (path.startsWith(`${HOOK_PATH}/`)) {
      return void import('./hook-route')
        .then(({ answerHook }) => answerHook(engine, path, request, response))
        .catch(fail);
    }
    if (isForeign(request.headers, settings.current.webUrl))
      return turnAway(response, 'untrusted_origin', path);
    if (path === KNOCK_PATH && answerKnock(home, port, token)) {
      knocked.add(request.socket);
      return void response.writeHead(204).end();
    }
    // Any run can read the token in DSH's configuration, so that one opens nothing else.
    if (!isPublic(path) && !isUsers(request) && !(path === MCP_PATH && tokens.isDshs(token))) {
      return turnAway(response.setHeader('www-authenticate', 'Bearer'), 'unauthorized', path);
    }
    routes ??= import('./routes').then(({ routeListener }) => routeListener(engine, url, isUsers));
    routes.then((route) => route(request, response)).catch(fail);
  };
}

function turnAway(response: ServerResponse, denial: Denial, path: string): void {
  const { status, body } = denialAnswer(denial, path);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
