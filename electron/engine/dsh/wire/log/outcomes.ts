// How a turn or a tool call ended, from DSH's words for it.
import * as z from 'zod';
import { REFUSAL } from '../../bridge/contract';
import type { TurnEnd } from '../../host';
import { lenient } from '../replies';

const PLAIN_ENDS = new Map<string, Exclude<TurnEnd['kind'], 'error'>>([
  ['completed', 'completed'],
  ['max-tokens', 'output-limit'],
  ['aborted', 'cancelled'],
  ['interrupted', 'interrupted'],
  ['blocked', 'blocked'],
]);

const ERROR_CAUSES = new Map<string, Extract<TurnEnd, { kind: 'error' }>['cause']>([
  ['AUTH', 'bad-key'],
  ['MISSING_CREDENTIAL', 'bad-key'],
  ['INVALID_CREDENTIAL', 'bad-key'],
  ['QUOTA', 'no-balance'],
  ['HTTP_402', 'no-balance'],
  ['ACCOUNT_QUOTA', 'no-balance'],
  ['ACCOUNT_SIGN_IN_REQUIRED', 'signed-out'],
  ['ACCOUNT_TOKEN_INVALID', 'signed-out'],
  ['RATE_LIMIT', 'rate-limit'],
  ['SERVER', 'model-outage'],
  ['TIMEOUT', 'model-outage'],
  ['TRANSPORT', 'model-outage'],
  ['STREAM_CLOSED', 'model-outage'],
  ['EMPTY_RESPONSE', 'model-outage'],
]);

const SIGNED_OUT = 'deepseek-account/signed-out';

/** An end that is not known to be good is an error, whatever its form. */
export const turnEndSchema = z
  .object({
    reason: z.object({
      kind: z.string(),
      reason: lenient(z.object({ kind: z.string(), reason: lenient(z.string()) })),
      error: lenient(z.object({ code: lenient(z.string()), message: lenient(z.string()) })),
    }),
  })
  .catch({ reason: { kind: 'unknown' } })
  .transform(({ reason }): TurnEnd => {
    // A host that shuts down aborts its turns, and nobody chose to stop them.
    if (reason.reason?.kind === 'disposed') return { kind: 'interrupted' };
    if (reason.reason?.kind === 'hook') {
      const message = reason.reason.reason ?? '';
      return {
        kind: 'error',
        cause: message === SIGNED_OUT ? 'signed-out' : 'stopped-by-plugin',
        message,
      };
    }
    const kind = PLAIN_ENDS.get(reason.kind);
    if (kind) return { kind };
    const cause = ERROR_CAUSES.get(reason.error?.code ?? '') ?? 'model-error';
    return { kind: 'error', cause, message: reason.error?.message ?? reason.kind };
  });

const textSchema = z
  .array(z.object({ text: lenient(z.string()) }))
  .transform((blocks) => blocks.map((block) => block.text ?? '').join(''));
const outputFields = { content: textSchema.catch(''), isError: lenient(z.boolean()) };
const outputSchema = z.object({ toolCallId: z.string(), ...outputFields });

/** The output is the message itself from 0.2 on, and was a block inside it before. */
export const toolResultSchema = z
  .union([
    z.object({ message: outputSchema }).transform(({ message }) => message),
    z
      .object({ message: z.object({ content: z.tuple([outputSchema], z.unknown()) }) })
      .transform(({ message }) => message.content[0]),
    z
      .object({ subCallId: z.string(), ...outputFields })
      .transform(({ subCallId, ...output }) => ({ toolCallId: subCallId, ...output })),
  ])
  .transform(({ toolCallId, content, isError }) => ({
    callId: toolCallId,
    output: content,
    outcome: outcomeOf(content, isError ?? false),
    tellsOfRefusal: REFUSED_WRITE.test(content),
    /** It never ran: the bridge refused it, or there is no such tool. */
    stoppedBy: isError ? STOPPED_BY.find(([start]) => content.startsWith(start))?.[1] : undefined,
    /** Of what it made, if it answers with a record. */
    madeId: /^\{\s*"id": ?"([^"]+)"/.exec(content)?.[1],
    lackedSandbox: isError === true && NO_SANDBOX.test(content),
    startedChild: /^started subagent ([\da-f-]{36})$/.exec(content)?.[1],
    startedJob: jobIn(content),
    saysJobEnded: /\[status: (?!running|stopping)[^\n]*$/.test(content.slice(-1000)),
  }));

const STOPPED_BY = [
  [`Error: ${REFUSAL}`, 'bridge'],
  ['Error: unknown tool', 'dsh'],
] as const;
const NO_SANDBOX = /no sandbox backend is usable/;
const DENIAL = /\[sandbox: file access denied|^Error: the user rejected/;
const FAILURE_MARKER = /^\[(exit code: [^0]|killed by signal|timed out|sandbox: )/;

/** DSH marks a refused write only if the whole command failed. */
const REFUSED_WRITE = /read-only file system|operation not permitted/i;
const stderrIn = (output: string): string => /^\[stderr\]$[^]*/m.exec(output)?.[0] ?? '';
const DISMISSED = /^Error: .*\b(question was dismissed|cancelled ask_user_question)/i;

function jobIn(output: string): { id: string; mode: 'awaited' | 'background' } | undefined {
  const started = /^started background job (\S+)$/.exec(output)?.[1];
  if (started) return { id: started, mode: 'background' };
  const moved = /; moved to background job (\S+)\]\n[^\n]*$/.exec(output.slice(-1000))?.[1];
  return moved === undefined ? undefined : { id: moved, mode: 'awaited' };
}

/** A shell command never counts as an error in DSH: its failure shows in the output's last lines. */
function outcomeOf(output: string, isError: boolean): 'ok' | 'failed' | 'denied' | 'declined' {
  if (isError)
    return DISMISSED.test(output) ? 'declined' : DENIAL.test(output) ? 'denied' : 'failed';
  const lastLines = output.slice(-1000).split('\n');
  const markers = lastLines.slice(lastLines.findLastIndex((line) => !/^\[.*\]$/.test(line)) + 1);
  if (markers.some((marker) => DENIAL.test(marker)) || REFUSED_WRITE.test(stderrIn(output)))
    return 'denied';
  return markers.some((marker) => FAILURE_MARKER.test(marker)) ? 'failed' : 'ok';
}
