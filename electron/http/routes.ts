import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { compress } from 'hono/compress';
import { WEB_PATHS } from '../../shared/web';
import { isCommand, type Execute } from '../engine/commands/execute';
import type { Engine } from '../engine/engine';
import { API_PATH, MCP_PATH, PLUGIN_PATH } from '../engine/store/api-address';
import { answer, Denied, deny, jsonBody } from './requests';
import { addFileRoutes } from './web/file-routes';
import { addLoginRoutes } from './web/login-routes';
import { servePage } from './web/page-files';
import { pushStream } from './web/pushes';

export type Routed = Pick<
  Engine,
  'home' | 'execute' | 'call' | 'log' | 'events' | 'tokens' | 'settings'
>;

/** Everything behind the guards. */
export function routeListener(
  engine: Routed,
  url: string,
  isUsers: (request: IncomingMessage) => boolean,
): RequestListener {
  const { execute, call, log } = engine;
  const app = new Hono<{ Bindings: HttpBindings }>();

  app.on('GET', ['/', '/assets/*'], compress(), ({ req }) => servePage(req.path, "'self'"));
  app.post(WEB_PATHS.pushes, ({ env }) => pushStream(engine, () => isUsers(env.incoming)));
  addLoginRoutes(app, engine);
  addFileRoutes(app, engine);

  app.get(`${API_PATH}/openapi.json`, async (context) => {
    const { describeApi } = await import('./openapi');
    return context.json(describeApi(url));
  });
  app.all(`${API_PATH}/:name`, async (context) => {
    const name = context.req.param('name');
    if (!isCommand(name)) return deny(context, 'not_found');
    if (context.req.method !== 'POST') return deny(context, 'method_not_allowed');
    return answer(context, await execute(name, (await jsonBody(context)) ?? {}));
  });
  app.all(PLUGIN_PATH, async (context) => {
    const { answerPlugin } = await import('./plugin-route');
    return answerPlugin(call, context);
  });
  app.all(MCP_PATH, async (context) => {
    // Belfry never speaks first, so it holds no stream open.
    if (context.req.method !== 'POST') return deny(context, 'method_not_allowed');
    const { answerMcp } = await import('../mcp/server');
    const asAgent: Execute = (name, input) => execute(name, input, 'agent');
    const client = { execute: asAgent, isUsers: isUsers(context.env.incoming) };
    return answerMcp(client, context.req.raw, (await jsonBody(context)) ?? null);
  });

  app.notFound((context) => deny(context, 'not_found'));
  app.onError((error, context) => {
    if (error instanceof Denied) return deny(context, error.denial);
    log.error('in the gateway', error);
    return deny(context, 'internal_error');
  });

  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return (request, response) => void listener(request, response);
}
