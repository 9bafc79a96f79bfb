import type {
  ConversationSummary,
  HostReminder,
  ModelCatalog,
  ModelChoice,
  Preset,
  Workspace,
} from '../../../shared/host';
import type { ModelCall } from '../../../shared/money/cost';
import type {
  PendingRequest,
  RequestAnswer,
  TokenUsage,
  ToolTally,
  WaitingFor,
  WorkItem,
} from '../../../shared/run';
import type { NewStep } from '../../../shared/step';
import type { Permission } from '../../../shared/task';
import type { AskBridge } from './bridge/client';

/**
 * One live connection to one DSH process, in either dialect. It never reconnects: once `gone`
 * fires, every call rejects with `HostGone`, and whatever was not saved may have been lost.
 */
export interface Host {
  readonly dialect: '0.1' | '0.2';
  readonly origin: string;
  readonly gone: AbortSignal;
  readonly askBridge: AskBridge;
  close(): void;

  workspaces(): Promise<{ workspaces: Workspace[]; archivedConversationIds: string[] }>;
  /** Idempotent. The folder must exist. */
  addWorkspace(path: string): Promise<Workspace>;
  removeWorkspace(workspaceId: string): Promise<void>;
  presets(): Promise<Preset[]>;
  models(): Promise<ModelCatalog>;
  /** Empty where the host does not list them. */
  reminders(which?: { endedToo: boolean }): Promise<HostReminder[]>;
  deleteReminder(reminder: HostReminder): Promise<void>;

  conversations(): Promise<ConversationSummary[]>;
  /** Null for an unknown id. Reads only, and only the end of the log. */
  conversation(id: string): Promise<ConversationFacts | null>;
  /** Has DSH load it. Refused if it is damaged, or with `session-writer-held` if another host has it. */
  load(conversationId: string): Promise<void>;
  /** Idempotent, unless told that the id `isNew`. Returns the id to use from then on. */
  createConversation(wanted: {
    id: string;
    workspaceId: string;
    preset: string;
    isNew?: boolean;
  }): Promise<string>;
  rename(conversationId: string, title: string): Promise<void>;
  /** Rejects unless the host confirms the new permission. */
  setPermission(conversationId: string, permission: Permission): Promise<void>;
  archive(conversationId: string): Promise<void>;

  /** For want of the bridge. It also overwrites the user's default model: bracket it with the next two. */
  selectModel(conversationId: string, model: ModelChoice): Promise<void>;
  /** The user's default model setting, as JSON that only `restoreDefaultModel` understands. */
  readDefaultModel(): Promise<string>;
  /** Undoes `selectModel(selected)`, unless the user has chosen since. Refused only if that is left. */
  restoreDefaultModel(saved: string, selected: ModelChoice): Promise<void>;

  /**
   * Resolves when the host has accepted the prompt, which is before it has saved it. Give each
   * sending a request id of its own: newer hosts accept a repeated one and silently drop it.
   */
  prompt(prompt: {
    conversationId: string;
    requestId: string;
    text: string;
    zone: string;
    /** It joins the running turn at its next step, or else begins one. */
    steers?: boolean;
  }): Promise<void>;
  /** Resolves when all that the conversation holds so far is on disk. */
  save(conversationId: string): Promise<void>;
  /** Stops whichever turn is running, ours or not. A follower's `halt` stops a run. */
  cancelTurn(conversationId: string): Promise<void>;
  /** Takes a queued prompt back. False if it had left the queue. */
  withdraw(conversationId: string, itemId: string): Promise<boolean>;
  /** False if the request is no longer pending. */
  answer(conversationId: string, requestId: string, answer: RequestAnswer): Promise<boolean>;

  /**
   * Traces one prompt and all that it sets going: what the logs already hold, then live events.
   * It may be called before the prompt is sent, and then gives the stage `absent`.
   * A conversation that does not exist is refused with the code `session-not-found`.
   */
  follow(query: FollowQuery, onChange: () => void): Promise<Follower>;
  /**
   * The prompts sent since an instant, oldest first, into the conversations that pass the test.
   * `touchedAt` is when one was made or last had a user's prompt: one from a schedule does not count.
   */
  findPrompts(
    since: number,
    within: (conversationId: string, touchedAt: number) => boolean,
  ): Promise<FoundPrompt[]>;
  /** The one conversation that has this MCP tool call pending, or null if that is not certain. */
  findToolCaller(toolName: string, args: unknown): Promise<ToolCaller | null>;
}

export interface FollowQuery {
  conversationId: string;
  requestId: string;
  /** The prompt lies after this log position, so no earlier page is read. Null: never sent. */
  after: number | null;
  /** The conversation was made just now, so DSH need not be asked to load it. */
  isNew?: boolean;
}

export interface FoundPrompt extends FollowQuery {
  after: number;
  at: number;
}

export interface Follower {
  /** The log position at which following began, to store as `after` before the first send. */
  readonly position: number;
  readonly trace: PromptTrace;
  /** Whether any turn is running in the conversation. */
  readonly busy: boolean;
  /** What the conversation's permission was last set to, if that was since following began. */
  readonly newPermission: string | null;
  /** Approvals and questions that wait in the prompt's own turn. */
  readonly requests: PendingRequest[];
  /** Whether a steer would reach the prompt's work, and no turn that the user has a part in. */
  readonly isSteerable: boolean;
  /** The steps since the last call, each session's in order. The first call gives all that the logs hold. */
  takeSteps(): LoggedStep[];
  /** What a pending approval would write, if it is for a file tool. */
  changeAskedBy(requestId: string): FileChange | null;
  /** Takes back the steers that are still queued, which the next prompt would otherwise take up. */
  withdrawSteers(): Promise<void>;
  /**
   * Stops the prompt's turns, subagents, jobs and goal, and never the user's own. Resolves true
   * once all that is at rest, and false if some of it could not be stopped.
   */
  halt(options: HaltOptions): Promise<boolean>;
  /** Deletes the reminders that the prompt's work has made in DSH's own scheduler. */
  unschedule(): Promise<void>;
  close(): void;
}

/** A step, whole, and where the logs have it. */
export interface LoggedStep {
  sessionId: string;
  seq: number;
  time: number;
  step: NewStep;
}

/** Without `replaces`, the text takes the place of all that the file holds. */
export interface FileChange {
  path: string;
  text: string;
  replaces?: string;
  everywhere?: boolean;
}

export interface HaltOptions {
  /** Also a turn that the user has joined. */
  evenShared: boolean;
  /** The conversation was made for this run alone. */
  ownsConversation: boolean;
}

/** What became of the latest sending of one request id, in its own conversation. */
export interface TurnTrace {
  /** `claimed`: a turn took it from the queue. `seen`: it is in the log that the model reads. */
  stage: 'absent' | 'queued' | 'withdrawn' | 'claimed' | 'seen';
  itemId: string | null;
  /** It came through the bridge, which refuses a call outside its list. */
  guarded: boolean;
  /** The turn has fixed its model, so a change of the default can no longer affect it. */
  modelRequested: boolean;
  /** Someone else's message has joined its latest turn. */
  shared: boolean;
  /** How its latest turn ended. Null while one runs. */
  end: TurnEnd | null;
  /** When the log took the prompt, and its first turn's start, the latest event and the latest end. */
  queuedAt: number | null;
  startedAt: number | null;
  lastEventAt: number | null;
  endedAt: number | null;
  /** The last that the agent said to the task. Never what it said once the user had joined in. */
  answer: string;
  /** The agent gave its result in reply to the user, so `answer` is not the last word. */
  answerWithheld: boolean;
  model: ModelChoice | null;
  /** It changed the conversation's working directory. */
  changedFolder: boolean;
  /** The steers that the log has, by request id. */
  steers: Readonly<Record<string, 'queued' | 'heard'>>;
}

/** The same, with all that the prompt set going. Every count covers its subagents too. */
export interface PromptTrace extends TurnTrace {
  /** Null once it has all come to rest. */
  waitingFor: WaitingFor | null;
  work: WorkItem[];
  usage: TokenUsage;
  /** `usage`, request by request. */
  modelCalls: ModelCall[];
  /** The part of `usage` that stands for requests that were cut off. */
  estimatedTokens: number;
  tools: ToolTally;
  /** The tools that were called, by what came of it. Only the bridge refuses. */
  toolNames: { pending: string[]; ran: string[]; refused: string[] };
  toolsFailed: boolean;
  /** Someone allowed a call past the sandbox. */
  approved: boolean;
  /** DSH refused a command because it has no sandbox to run it in. */
  lackedSandbox: boolean;
  acts: Act[];
  /** Why the goal that it set was given up, if it was. */
  goalBlocked: string | null;
}

/** A tool call that could have written a file. */
export interface Act {
  kind: 'file' | 'command';
  /** The file's path, or the command. */
  text: string;
  from: number;
  /** Null if the log does not say when it ended. */
  to: number | null;
}

export type TurnEnd =
  | { kind: 'completed' | 'output-limit' | 'cancelled' | 'interrupted' | 'blocked' }
  | {
      kind: 'error';
      cause:
        | 'bad-key'
        | 'no-balance'
        | 'rate-limit'
        | 'model-outage'
        | 'model-error'
        | 'signed-out'
        | 'stopped-by-plugin';
      message: string;
    };

export interface ConversationFacts {
  title: string | null;
  permission: string | null;
  preset: string | null;
  model: ModelChoice | null;
  /** Where its commands start. Null on a host where that cannot change. */
  folder: string | null;
  /** The request id of the latest prompt from a person or a client. */
  lastRequestId: string | null;
  /** The size of the context at the latest model request. */
  contextTokens: number;
}

export interface ToolCaller {
  conversationId: string;
  workspacePath: string | null;
  isSubagent: boolean;
  /** The request ids of the prompts in the calling turn. */
  requestIds: string[];
  /** Where in its log the pending calls with these arguments stand. */
  calls: number[];
}

/** The connection ended or a call went unanswered, so the call may or may not have had effect. */
export class HostGone extends Error {}

/** The host answered, and said no. */
export class HostRefusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** For `catch`: turns the refusals whose code ends in `code` (all, for '') into a result. */
export function onRefusal<T>(code: string, result: () => T): (error: unknown) => T {
  return (error) => {
    if (error instanceof HostRefusal && error.code.endsWith(code)) return result();
    throw error;
  };
}
