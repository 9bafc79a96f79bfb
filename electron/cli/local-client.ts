import { Agent, request } from 'node:http';
import type { Call } from '../../shared/commands';
import { Refusal } from '../../shared/refusal';
import { SECOND } from '../../shared/time';
import { API_PATH, KNOCK_PATH, LOOPBACK, readPort } from '../engine/store/api-address';
import { knock } from '../engine/store/knocks';
import { answerTo, callOver } from './call-over';
import { problems } from './messages';

const KNOCK_WAIT = 20 * SECOND;

/** Calls the engine that holds `home`, by the right to write there. */
export const localClient = (home: string): Call =>
  callOver((name, body) => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    return post(home, agent, name, body).finally(() => agent.destroy());
  });

async function post(home: string, agent: Agent, name: string, body: string): Promise<string> {
  const notRunning = new Refusal('unavailable', problems.notRunning(home));
  const port = readPort(home);
  if (port === null) throw notRunning;
  const line = { agent, host: LOOPBACK, port, method: 'POST' };

  // Any program may have taken the port of an engine that died.
  const isEngine = await knock(home, port, (secret) => {
    const headers = { authorization: `Bearer ${secret}` };
    const outgoing = request({ ...line, path: KNOCK_PATH, headers });
    const deadline = setTimeout(() => outgoing.destroy(), KNOCK_WAIT);
    return answerTo(outgoing.end())
      .catch(() => null)
      .finally(() => clearTimeout(deadline));
  }).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal('forbidden', problems.cannotKnock(home, error.code ?? error.message));
  });
  if (!isEngine) throw notRunning;

  const headers = { 'content-type': 'application/json' };
  const outgoing = request({ ...line, path: `${API_PATH}/${name}`, headers });
  // Only the very connection that took the knock is known to end at the engine.
  if (!outgoing.reusedSocket) {
    outgoing.on('error', () => undefined).destroy();
    throw notRunning;
  }
  const { text } = await answerTo(outgoing.end(body)).catch(() => {
    throw new Refusal('unavailable', problems.connectionLost);
  });
  return text;
}
