// What Belfry and its plugin inside DSH agree on. Both sides are built from this file.
import * as z from 'zod/mini';

export const CALL_PATH = '/belfry/call';
export const OPEN_PATH = '/belfry/open';

/** Beside the plugin's file: one file for each running host, and one for each running Belfry. */
export const HOSTS_FOLDER = 'hosts';
export const KEYS_FOLDER = 'keys';

/** Begins the result of a call that the bridge has refused. */
export const REFUSAL = 'Belfry does not allow this scheduled run the tool';

/** Why the bridge refuses a prompt for a read-only conversation whose tools could write. */
export const NOT_READ_ONLY = 'The preset does not enforce read-only';

/** In a workspace's `.git`. Where it exists, the bridge has package managers keep their caches in it. */
export const CACHES_FOLDER = 'belfry-caches';
/** A worktree is known by the end of its name, and by this folder beside it. */
export const COPY_ENDING = '-belfry';
export const SNAPSHOTS_FOLDER = 'snapshots';

const sessionId = z.string();
const names = z.array(z.string());
export const toolLimitSchema = z.object({ allow: names, deny: names, allowIfSandboxed: names });

/** Where Belfry's secrets and their key are to be had. The bridge hides them from a run. */
const secretPlacesSchema = z.object({
  dataFolder: z.string(),
  credentialsFolder: z.optional(z.string()),
  busAddress: z.optional(z.string()),
});
export type SecretPlaces = z.output<typeof secretPlacesSchema>;

const promptFields = {
  sessionId,
  requestId: z.string(),
  text: z.string(),
  zone: z.string(),
  /** A run with a head start hands its prompt over a moment before this. */
  notBefore: z.optional(z.string()),
};

/** `exitCode` is null if a signal ended it. The two texts are the ends of what it wrote. */
const commandEnd = z.object({
  exitCode: z.nullable(z.number()),
  timedOut: z.boolean(),
  output: z.string(),
  errors: z.string(),
});
export type CommandEnd = z.output<typeof commandEnd>;

export const BRIDGE_CALLS = {
  /** The other calls that this bridge can carry out in this DSH. */
  abilities: { input: z.object({}), output: z.array(z.string()) },
  /** The token that `dsh web` printed. It is given on request, as a run could read it in a file. */
  launchToken: { input: z.object({}), output: z.string() },
  pinModel: {
    input: z.object({
      sessionId,
      provider: z.string(),
      model: z.string(),
      effort: z.nullable(z.string()),
    }),
    output: z.literal(true),
  },
  /** Queues a prompt whose work has only these tools and tokens. DSH drops no repeat of it. */
  prompt: {
    input: z.object({
      ...promptFields,
      tokens: z.number(),
      tools: toolLimitSchema,
      hidden: secretPlacesSchema,
    }),
    output: z.literal(true),
  },
  /** Queues a prompt as DSH's own call does, but at its instant. DSH drops no repeat of it. */
  remind: { input: z.object(promptFields), output: z.literal(true) },
  /** A prompt that is still on its way will not be queued. */
  revoke: { input: z.object({ requestId: z.string() }), output: z.literal(true) },
  tools: {
    input: z.object({ preset: z.string() }),
    output: z.array(z.object({ name: z.string(), description: z.string() })),
  },
  /** Refuses the next request of this prompt's work once it has used so many tokens. */
  limit: {
    input: z.object({ sessionId, requestId: z.string(), tokens: z.number() }),
    output: z.literal(true),
  },
  /** Refuses every further request of these subagents, or for these jobs and this goal. */
  fence: {
    input: z.object({ sessionId, ids: z.array(z.string()), inTurn: z.boolean() }),
    output: z.literal(true),
  },
  killJob: { input: z.object({ sessionId, jobId: z.string() }), output: z.literal(true) },
  changeFolder: { input: z.object({ sessionId, folder: z.string() }), output: z.literal(true) },
  /** Runs a command that does nothing, confined as an agent's would be. */
  trySandbox: { input: z.object({}), output: z.object({ problem: z.nullable(z.string()) }) },
  /**
   * Runs a command in a conversation's workspace, confined as its agent is. While it gives
   * `running`, ask again with the same `id`: a command that nobody asks after is stopped.
   */
  runCommand: {
    input: z.object({
      id: z.string(),
      sessionId,
      command: z.string(),
      timeoutMs: z.number(),
      hidden: z.optional(secretPlacesSchema),
    }),
    output: z.union([z.literal('running'), commandEnd]),
  },
  stopCommand: { input: z.object({ id: z.string() }), output: z.literal(true) },
  /** The words to put before a program, for it to write only in these two folders. */
  launcher: {
    input: z.object({
      workspace: z.string(),
      stateFolder: z.string(),
      hidden: z.optional(secretPlacesSchema),
    }),
    output: z.array(z.string()),
  },
};
export type BridgeCall = keyof typeof BRIDGE_CALLS;
export type InputOf<Call extends BridgeCall> = z.output<(typeof BRIDGE_CALLS)[Call]['input']>;
export type OutputOf<Call extends BridgeCall> = z.output<(typeof BRIDGE_CALLS)[Call]['output']>;

/** Only the secret's hash is on disk, so to be obeyed takes the right to write there. */
export const keySchema = z.object({ pid: z.int(), secret: z.string() });
export type Key = z.output<typeof keySchema>;

export const requestSchema = z.object({ key: keySchema, call: z.string(), input: z.unknown() });

export const replySchema = z.discriminatedUnion('bridge', [
  z.object({ bridge: z.literal('done'), output: z.unknown() }),
  z.object({ bridge: z.literal('unable') }),
  z.object({ bridge: z.literal('failed'), message: z.string() }),
]);
export type Reply = z.output<typeof replySchema>;
