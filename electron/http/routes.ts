import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { isCommand, type Execute } from '../engine/commands/execute';
import type { Engine } from '../engine/engine';
import { API_PATH, MCP_PATH, PLUGIN_PATH } from '../engine/store/api-address';
import { Denied, deny, jsonBody } from './requests';
import { PROBLEM_STATUSES } from './statuses';

/** Everything behind the guards. */
export function routeListener(
  { execute, call, log }: Pick<Engine, 'execute' | 'call' | 'log'>,
  url: string,
  isUsers: (request: IncomingMessage) => boolean,
): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>();

  app.get(`${API_PATH}/openapi.json`, async (context) => {
    const { describeApi } = await import('./openapi');
    return context.json(describeApi(url));
  });
  app.all(`${API_PATH}/:name`, async (context) => {
    const name = context.req.param('name');
    if (!isCommand(name)) return deny(context, 'not_found');
    if (context.req.method !== 'POST') return deny(context, 'method_not_allowed');
    const reply = await execute(name, (await jsonBody(context)) ?? {});
    return context.json(reply, reply.ok ? 200 : PROBLEM_STATUSES[reply.problem.code]);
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
