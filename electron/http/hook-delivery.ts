// Reads a request to a hook as GitHub, Gitea or a script sends it.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import * as z from 'zod';
import { tidyInput } from '../../shared/run';
import { parseJson } from '../engine/dsh/wire/connection';
import type { Delivery } from '../engine/triggers/hook/hooks';
import { bearerToken } from './guards';

export function readDelivery(headers: IncomingHttpHeaders, body: Buffer): Delivery {
  const header = (...names: string[]): string | null =>
    names.map((name) => String(headers[name] ?? '').trim()).find(Boolean) ?? null;
  const event = header('x-gitea-event', 'x-github-event')?.toLowerCase().slice(0, 100);
  const signature = header('x-hub-signature-256', 'x-gitea-signature')?.replace(/^sha256=/, '');
  const type = header('content-type') ?? '';
  // Any body is taken, so bytes that are no text become replacement characters.
  const whole = body.toString();
  // curl gives any body this type, so only a forge's is taken for a form.
  const isForm = Boolean(event ?? signature) && /^application\/x-www-form-urlencoded/i.test(type);
  const field = isForm ? new URLSearchParams(whole).get('payload') : null;
  const payload = field ?? whole;
  // GitHub signs a form as it is sent. Gitea signs only the payload inside it.
  const signed = field === null ? [body] : [body, field];

  return {
    bearer: bearerToken(headers),
    isSignedWith: signature ? (secret) => signed.some((it) => signs(signature, secret, it)) : null,
    id: header('x-gitea-delivery', 'x-github-delivery', 'idempotency-key'),
    names: event ? namesOf(event, header('x-gitea-event-type'), payload) : [],
    input: tidyInput(event ? `Event: ${event}\n\n${payload}` : payload),
  };
}

function signs(signature: string, secret: string, content: Buffer | string): boolean {
  const given = Buffer.from(signature, 'hex');
  const right = createHmac('sha256', secret).update(content).digest();
  return given.length === right.length && timingSafeEqual(given, right);
}

const word = z.string().optional().catch(undefined);
const payloadSchema = z.looseObject({ action: word, state: word }).catch({});
const subjectSchema = z.object({ conclusion: word }).catch({});

/** With its action and, for CI, how it ended: `workflow_run.completed`, `workflow_run.failure`. */
function namesOf(event: string, finerType: string | null, json: string): string[] {
  const payload = payloadSchema.parse(parseJson(json));
  const { conclusion } = subjectSchema.parse(payload[event]);
  const details = [payload.action, payload.state, conclusion].filter(Boolean);
  const finer = [
    ...details.map((detail) => `${event}.${detail}`),
    ...(finerType ? [finerType] : []),
  ];
  return [event, ...finer.map((name) => name.toLowerCase())];
}
