import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request, type ClientRequest, type IncomingMessage } from 'node:http';
import type { Call, CommandName, InputOf, OutputOf, Reply } from '../../shared/commands';
import { LIMITS } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { SECOND } from '../../shared/time';
import { dataFolder } from '../engine/store/data-folder';
import {
  API_PATH,
  LOOPBACK,
  proof,
  PROOF_PATH,
  readPort,
  readToken,
} from '../engine/store/api-address';
import { httpProblems } from '../http/messages';
import { problems } from './messages';

const PROOF_WAIT = 20 * SECOND;

export const home = dataFolder(process.env, process.platform);

const agent = new Agent({ keepAlive: true, maxSockets: 1 });

/** Runs a command in the engine that holds this data folder. */
export const call: Call = async <Name extends CommandName>(name: Name, input: InputOf<Name>) => {
  const body = JSON.stringify(input);
  if (Buffer.byteLength(body) > LIMITS.requestBytes) {
    throw new Refusal('invalid', httpProblems.tooLarge);
  }
  const port = readPort(home);
  const token = readToken(home);
  if (port === null || token === null || !(await provesItself(port, token))) throw notRunning();

  const outgoing = request({
    agent,
    host: LOOPBACK,
    port,
    method: 'POST',
    path: `${API_PATH}/${name}`,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
  });
  // The token travels only over the very connection that gave the proof.
  if (!outgoing.reusedSocket) {
    outgoing.on('error', () => undefined).destroy();
    throw notRunning();
  }
  const answer = await answerTo(outgoing.end(body)).catch(() => {
    throw new Refusal('unavailable', problems.connectionLost);
  });
  const reply = JSON.parse(answer) as Reply<OutputOf<Name>>;
  if (reply.ok) return reply.value;
  throw new Refusal(reply.problem.code, reply.problem.message, reply.problem.field);
};

const notRunning = (): Refusal => new Refusal('unavailable', problems.notRunning(home));

/** Any program may have taken the port of an engine that died. */
async function provesItself(port: number, token: string): Promise<boolean> {
  const challenge = randomUUID();
  const path = `${PROOF_PATH}?challenge=${challenge}`;
  const outgoing = request({ agent, host: LOOPBACK, port, path });
  const deadline = setTimeout(() => outgoing.destroy(), PROOF_WAIT);
  const answer = await answerTo(outgoing.end()).catch(() => null);
  clearTimeout(deadline);
  return answer === proof(token, port, challenge);
}

async function answerTo(outgoing: ClientRequest): Promise<string> {
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  return Buffer.concat(await response.toArray()).toString();
}
