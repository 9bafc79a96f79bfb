// A session's log has the same events in both dialects. This reads those that matter to Belfry.
import * as z from 'zod';
import { NO_TOKENS } from '../../../../../shared/run';
import { isSteerId } from '../../bridge/our-ids';
import { parseJson } from '../connection';
import { lenient, modelSelectionSchema } from '../replies';
import { toolResultSchema, turnEndSchema } from './outcomes';

const optional = lenient(z.string());
const sourceSchema = z.object({
  kind: z.string(),
  rpcId: optional,
  senderSessionId: optional,
  goalId: optional,
  limits: z.unknown().optional(),
});
const JOB_NOTICE = /^background job (\S+) /;

const messageSchema = z
  .object({
    id: z.string(),
    source: lenient(sourceSchema),
    content: lenient(z.array(z.object({ text: optional }))),
  })
  .transform(({ id, source, content }) => {
    const requestId = source?.rpcId ?? null;
    const steerId = isSteerId(source?.rpcId) ? requestId : null;
    const isPrompt = !steerId && (source?.kind === 'user' || source?.kind === 'schedule');
    const text = content?.[0]?.text ?? '';
    const jobId = isPrompt ? undefined : JOB_NOTICE.exec(text)?.[1];
    return {
      id,
      requestId,
      steerId,
      text,
      /** From a person, a client or a reminder, unlike the context and notices that DSH adds. */
      isPrompt,
      /** The bridge sent it, and holds its work to a list of tools. */
      isGuarded: source?.limits !== undefined,
      /** The subagent, job or goal that it comes from. */
      about: source?.senderSessionId ?? source?.goalId ?? jobId ?? null,
      endsIt: source?.kind === 'subagent-settled' || jobId !== undefined,
    };
  });
export type Message = z.output<typeof messageSchema>;

const goalSchema = z
  .object({
    id: z.string(),
    objective: z.string(),
    phase: z.string(),
    blockedReason: lenient(z.object({ message: z.string() })),
  })
  .transform(({ blockedReason, ...goal }) => ({
    ...goal,
    blockedBy: blockedReason?.message ?? '',
  }));
export type Goal = z.output<typeof goalSchema>;

const count = z.number().catch(0);
const usageSchema = z
  .object({
    inputTokens: count,
    outputTokens: count,
    cacheReadTokens: count,
    cacheWriteTokens: count,
  })
  .transform((usage) => ({
    input: usage.inputTokens + usage.cacheWriteTokens,
    output: usage.outputTokens,
    cached: usage.cacheReadTokens,
  }));

const pieces = z.array(z.string()).default([]);
/** One chunk of a streamed answer, or a row of them. */
const streamedSchema = z
  .object({
    texts: pieces,
    args: pieces,
    chunk: lenient(
      z.object({
        text: optional,
        argumentsDelta: optional,
        reason: lenient(z.object({ kind: z.string() })),
      }),
    ),
  })
  .transform(({ texts, args, chunk }) => ({
    bytes: Buffer.byteLength([...texts, ...args, chunk?.text, chunk?.argumentsDelta].join('')),
    fails: chunk?.reason?.kind === 'error',
  }));
const streamBytesSchema = z
  .array(streamedSchema)
  .catch([])
  .transform((rows) => rows.reduce((sum, { bytes }) => sum + bytes, 0));
const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

const answerSchema = z
  .object({
    message: z.object({
      content: z.array(z.object({ type: z.string(), text: lenient(z.string()) })),
      source: lenient(modelSelectionSchema),
    }),
    usage: lenient(usageSchema),
    interrupted: lenient(z.boolean()),
    stream: z.unknown().optional(),
  })
  .transform(({ message: { content, source }, usage, interrupted, stream }) => ({
    kind: 'answer' as const,
    text: content.map((block) => (block.type === 'text' ? (block.text ?? '') : '')).join(''),
    callsTools: content.some((block) => block.type === 'tool-call'),
    model: source ?? null,
    usage: usage ?? NO_TOKENS,
    /** If it was stopped half-way, the bytes streamed. 0.1.0 logs those as chunks instead. */
    cutOffAfter: interrupted && !usage ? streamBytesSchema.parse(stream) : null,
  }));

const programCallSchema = z
  .object({ subCallId: z.string(), name: z.string(), arguments: z.unknown() })
  .transform(({ subCallId, name, arguments: args }) => ({
    kind: 'call' as const,
    call: { id: subCallId, name, args },
  }));
const resultSchema = toolResultSchema.transform((result) => ({
  kind: 'result' as const,
  ...result,
}));

const childSchema = z
  .object({ childId: z.string() })
  .transform(({ childId }) => ({ kind: 'child' as const, childId }));

const SCHEMAS = {
  'agent/inbox/spliced': z
    .object({
      target: z.string(),
      start: z.number(),
      removedCount: count,
      inserted: z.array(messageSchema).default([]),
      outcome: lenient(z.string()),
    })
    .transform((splice) => ({ kind: 'splice' as const, ...splice })),
  'turn/start': z.unknown().transform(() => ({ kind: 'turn-start' as const })),
  'turn/end': turnEndSchema.transform((end) => ({ kind: 'turn-end' as const, end })),
  'step/start': z.unknown().transform(() => ({ kind: 'step' as const })),
  'step/end': z.unknown().transform(() => ({ kind: 'step-end' as const })),
  'user/message': messageSchema.transform((message) => ({ kind: 'message' as const, message })),
  'request/header': z
    .object({ header: z.looseObject({ config: modelSelectionSchema }) })
    .transform(({ header }) => ({
      kind: 'header' as const,
      model: header.config,
      bytes: bytesOf(header),
    })),
  'system/message': z
    .looseObject({})
    .transform((data) => ({ kind: 'system' as const, bytes: bytesOf(data) })),
  'assistant/chunk': streamedSchema.transform((streamed) => ({
    kind: 'chunk' as const,
    ...streamed,
  })),
  // A request that left no answer.
  'assistant/attempt': z
    .object({ stream: streamBytesSchema })
    .transform(({ stream }) => ({ kind: 'attempt' as const, bytes: stream })),
  'assistant/message': answerSchema,
  'tool/call': z
    .object({ callId: z.string(), name: z.string(), arguments: z.string() })
    .transform(({ callId, name, arguments: json }) => ({
      kind: 'call' as const,
      call: { id: callId, name, args: parseJson(json) },
    })),
  'tool/result': resultSchema,
  // One preset calls its tools from inside a program. It is named `code`, and later `ptc`.
  'tool/code-dispatch-start': programCallSchema,
  'tool/code-dispatch': resultSchema,
  'tool/ptc-dispatch-start': programCallSchema,
  'tool/ptc-dispatch': resultSchema,
  'compaction/summary': z
    .object({ usage: usageSchema, provider: optional, model: optional })
    .transform(({ usage, provider, model }) => ({
      kind: 'summary' as const,
      usage,
      model: provider && model ? { provider, model } : null,
    })),
  'job/registered': z
    .object({ jobId: z.string(), kind: z.string(), label: z.string().catch('') })
    .transform(({ kind, ...job }) => ({
      kind: 'job-start' as const,
      ...job,
      isWorkflow: kind === 'workflow',
    })),
  'job/settled': z
    .object({ jobId: z.string(), status: z.string().catch('') })
    .transform((job) => ({ kind: 'job-end' as const, ...job })),
  'subagent/catalog': childSchema,
  'tool-workflow/agent-start': childSchema,
  'subagent/descriptor': z
    .object({ label: z.string().catch('') })
    .transform(({ label }) => ({ kind: 'descriptor' as const, label })),
  'goal/change': z
    .object({ goal: lenient(goalSchema) })
    .transform(({ goal }) => ({ kind: 'goal' as const, goal: goal ?? null })),
  'working-directory/change': z.unknown().transform(() => ({ kind: 'folder' as const })),
  'permission/preset': z
    .object({ preset: z.string() })
    .transform(({ preset }) => ({ kind: 'permission' as const, preset })),
  'approval/asked': z
    .object({ id: z.string(), callId: z.string() })
    .transform(({ id, callId }) => ({ kind: 'asked' as const, approvalId: id, callId })),
  'approval/decided': z
    .object({ id: z.string(), outcome: z.string() })
    .transform(({ id, outcome }) => ({
      kind: 'decided' as const,
      approvalId: id,
      outcome,
    })),
};

type Fact = z.output<(typeof SCHEMAS)[keyof typeof SCHEMAS]> | { kind: 'other' };
const schemaByType = new Map<string, z.ZodType<Fact>>(Object.entries(SCHEMAS));

export type LogEvent = Fact & { seq: number; time: number };
export type EventOf<Kind extends LogEvent['kind']> = Extract<LogEvent, { kind: Kind }>;

/** An event of an unknown type or form still counts as a sign of life. */
export const logEventSchema = z
  .object({ type: z.string(), seq: z.number(), time: z.number(), data: z.unknown().optional() })
  .transform(({ type, seq, time, data }): LogEvent => {
    const fact = schemaByType.get(type)?.safeParse(data).data ?? { kind: 'other' };
    return { ...fact, seq, time };
  });

export const logEntriesSchema = z.array(
  z.object({ event: logEventSchema }).transform((entry) => entry.event),
);
