import type { IncomingHttpHeaders } from 'node:http';
import type { Reply } from '../../shared/commands';
import type { ProblemCode } from '../../shared/refusal';
import type { Text } from '../../shared/text';
import { PLUGIN_PATH } from '../engine/store/api-address';
import { httpProblems } from './messages';

/** Why a request is turned away before any command sees it. The names serve as the plugin's codes. */
const DENIALS = {
  invalid_json: { status: 400, code: 'invalid', message: httpProblems.notJson },
  unauthorized: { status: 401, code: 'forbidden', message: httpProblems.noToken },
  spent_link: { status: 401, code: 'forbidden', message: httpProblems.spentLink },
  untrusted_origin: { status: 403, code: 'forbidden', message: httpProblems.foreign },
  missing_request_header: { status: 403, code: 'forbidden', message: httpProblems.noPluginHeader },
  not_found: { status: 404, code: 'not-found', message: httpProblems.noRoute },
  method_not_allowed: { status: 405, code: 'invalid', message: httpProblems.wrongMethod },
  body_too_large: { status: 413, code: 'invalid', message: httpProblems.tooLarge },
  file_too_large: { status: 413, code: 'invalid', message: httpProblems.fileTooLarge },
  invalid_content_type: { status: 415, code: 'invalid', message: httpProblems.wrongType },
  internal_error: { status: 500, code: 'internal', message: httpProblems.internal },
} as const satisfies Record<string, { status: number; code: ProblemCode; message: Text }>;
export type Denial = keyof typeof DENIALS;

/** The answer to a denied request, in the shape that callers of its path expect. */
export function denialAnswer(
  denial: Denial,
  path: string,
): { status: (typeof DENIALS)[Denial]['status']; body: object } {
  const { status, code, message } = DENIALS[denial];
  if (path === PLUGIN_PATH) {
    return { status, body: { error: { code: denial, message: message.en } } };
  }
  const receipt = denial === 'internal_error' ? 'unknown' : null;
  const body: Reply<never> = { ok: false, receipt, problem: { code, field: null, message } };
  return { status, body };
}

/** On any port, since a forward has its own. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

/**
 * A web page can reach loopback, but it cannot choose its `Origin`, nor `Host` after rebinding.
 * The proxy at the `named` address may pass its own `Host` on, or replace it with loopback's.
 */
export function isForeign(
  { host = '', origin }: IncomingHttpHeaders,
  named: string | null,
): boolean {
  const given = host.toLowerCase();
  const isLoopback = LOOPBACK_HOST.test(given);
  const isNamed = named !== null && new URL(named).hostname === given.replace(/:\d+$/, '');
  if (!isLoopback && !isNamed) return true;
  const isOwn = isLoopback && origin === `http://${given}` && URL.canParse(origin);
  return origin !== undefined && origin !== named && !isOwn;
}

export const bearerToken = ({ authorization = '' }: IncomingHttpHeaders): string =>
  /^bearer +(\S+)$/i.exec(authorization)?.[1] ?? '';
