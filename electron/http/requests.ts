import type { HttpBindings } from '@hono/node-server';
import type { Hono, Context as HonoContext } from 'hono';
import type { Reply } from '../../shared/commands';
import { LIMITS } from '../../shared/limits';
import { readBounded, utf8 } from './bounded-read';
import { denialAnswer, type Denial } from './guards';
import { PROBLEM_STATUSES } from './statuses';

export type App = Hono<{ Bindings: HttpBindings }>;
export type Context = HonoContext<{ Bindings: HttpBindings }>;

export class Denied extends Error {
  constructor(readonly denial: Denial) {
    super(denial);
  }
}

export const answer = (context: Context, reply: Reply<unknown>): Response =>
  context.json(reply, reply.ok ? 200 : PROBLEM_STATUSES[reply.problem.code]);

export function deny(context: Context, denial: Denial): Response {
  const { status, body } = denialAnswer(denial, context.req.path);
  return context.json(body, status);
}

export function requireJsonType(context: Context): void {
  if (!/^application\/json\s*(;|$)/i.test(context.req.header('content-type') ?? '')) {
    throw new Denied('invalid_content_type');
  }
}

/** Undefined if the request has no body. */
export async function jsonBody(context: Context): Promise<unknown> {
  const declared = Number(context.req.header('content-length'));
  const bytes = declared > LIMITS.requestBytes ? null : await readBounded(context.env.incoming);
  if (bytes === null) throw new Denied('body_too_large');
  if (bytes.length === 0) return undefined;
  requireJsonType(context);
  try {
    return JSON.parse(utf8(bytes));
  } catch {
    throw new Denied('invalid_json');
  }
}
