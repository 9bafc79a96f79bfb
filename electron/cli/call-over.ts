import { once } from 'node:events';
import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Call, CommandName, InputOf, OutputOf, Reply } from '../../shared/commands';
import { LIMITS } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { httpProblems } from '../http/messages';

/** Makes commands out of a way to post JSON to an engine. */
export function callOver(post: (name: string, body: string) => Promise<string>): Call {
  return async <Name extends CommandName>(name: Name, input: InputOf<Name>) => {
    const body = JSON.stringify(input);
    if (Buffer.byteLength(body) > LIMITS.requestBytes) {
      throw new Refusal('invalid', httpProblems.tooLarge);
    }
    const reply = JSON.parse(await post(name, body)) as Reply<OutputOf<Name>>;
    if (reply.ok) return reply.value;
    throw new Refusal(reply.problem.code, reply.problem.message, reply.problem.field);
  };
}

export async function answerTo(outgoing: ClientRequest): Promise<{ status: number; text: string }> {
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  const text = Buffer.concat(await response.toArray()).toString();
  return { status: response.statusCode ?? 0, text };
}
