import type { Call } from '../../shared/commands';
import { invalid, Refusal } from '../../shared/refusal';
import { API_PATH } from '../../shared/web';
import { NOT_A_WEB_ADDRESS, webOrigin } from '../../shared/web-address';
import { answerTo, callOver } from './call-over';
import { problems, remoteProblems } from './messages';

export function remoteOrigin(address: string): string {
  const origin = webOrigin(address);
  if (origin === null) throw invalid('BELFRY_URL', NOT_A_WEB_ADDRESS);
  return origin;
}

/** Calls the engine at `address`, through a forward or a proxy, with a token of its API. */
export const remoteClient = (address: string, token: string): Call =>
  callOver(async (name, body) => {
    const origin = remoteOrigin(address);
    if (!/^[!-~]+$/.test(token)) throw invalid('BELFRY_TOKEN', remoteProblems.noToken);
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const url = new URL(`${API_PATH}/${name}`, origin);
    // Not `fetch`, which gives up on an answer after five minutes.
    const { request } = await (url.protocol === 'https:'
      ? import('node:https')
      : import('node:http'));
    const { status, text } = await answerTo(
      request(url, { method: 'POST', headers }).end(body),
    ).catch(({ code, message }: NodeJS.ErrnoException) => {
      if (code === 'ECONNRESET') throw new Refusal('unavailable', problems.connectionLost);
      throw new Refusal('unavailable', remoteProblems.unreachable(origin, code ?? message));
    });
    if (!text.startsWith('{"ok":'))
      throw new Refusal('unavailable', remoteProblems.notBelfry(origin, status));
    if (status === 401) throw new Refusal('forbidden', remoteProblems.noToken, 'BELFRY_TOKEN');
    return text;
  });
