import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import type { Reply } from '../../shared/commands';
import { LIMITS } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import type { Engine } from '../engine/engine';
import { storageRefusal } from '../engine/store/storage-errors';
import type { Received } from '../engine/triggers/hook/hooks';
import { HOOK_PATH } from '../engine/triggers/hook/keys';
import { readBounded } from './bounded-read';
import { denialAnswer } from './guards';
import { readDelivery } from './hook-delivery';
import { PROBLEM_STATUSES } from './statuses';

interface Answer {
  status: number;
  body: object;
}

/** Any body will do, so it can be invalid only by its length. */
const STATUSES = { ...PROBLEM_STATUSES, invalid: 413, forbidden: 401 };

const HEADERS: Partial<Record<number, object>> = {
  401: { 'www-authenticate': 'Bearer' },
  405: { allow: 'POST' },
  429: { 'retry-after': '60' },
};

/** It tells the sender what became of the delivery, and nothing about the task. */
export async function answerHook(
  engine: Pick<Engine, 'home' | 'hooks' | 'log'>,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { status, body } = await receive(engine, path, request).catch((error: unknown) => {
    const refusal = error instanceof Refusal ? error : storageRefusal(error, engine.home);
    if (refusal) return refused(refusal);
    if (!request.readableAborted) engine.log.error('in a hook', error);
    return denialAnswer('internal_error', path);
  });
  // What is left of a refused body is read and dropped, or its sender may never see the answer.
  request.resume();
  response.writeHead(status, { 'content-type': 'application/json', ...HEADERS[status] });
  response.end(JSON.stringify(body));
}

async function receive(
  { hooks }: Pick<Engine, 'hooks'>,
  path: string,
  request: IncomingMessage,
): Promise<Answer> {
  if (request.method !== 'POST') return denialAnswer('method_not_allowed', path);
  const declared = Number(request.headers['content-length']);
  const bytes = declared > LIMITS.requestBytes ? null : await readBounded(request);
  if (bytes === null) return denialAnswer('body_too_large', path);

  const taskId = unescape(path.slice(HOOK_PATH.length + 1).replace(/\/$/, ''));
  const value = await hooks.receive(taskId, readDelivery(request.headers, bytes));
  const body: Reply<Received> = { ok: true, receipt: 'committed', value };
  return { status: ['started', 'merged'].includes(value.outcome) ? 202 : 200, body };
}

function refused({ problem }: Refusal): Answer {
  const body: Reply<never> = { ok: false, receipt: 'rejected', problem };
  return { status: STATUSES[problem.code], body };
}
