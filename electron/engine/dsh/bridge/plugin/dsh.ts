// The little of DSH's insides that the bridge uses. Whatever is optional differs between releases.
import type { RequestListener } from 'node:http';
import type { ToolLimit } from '../../../../../shared/tool-limit';
import type { SecretPlaces } from '../contract';

export interface Selection {
  provider: string;
  model: string;
  reasoningEffort?: string;
}

type Next<Value> = () => Promise<Value>;

export interface Session {
  id: string;
  header: { cwd?: string; origin?: string; parentSession?: string };
}

export interface Message {
  source: {
    kind: string;
    rpcId?: string;
    senderSessionId?: string;
    goalId?: string;
    /** The bridge's own field. DSH logs it, so it holds even for a prompt that a crash strands. */
    limits?: { tokens: number; tools: ToolLimit; hidden: SecretPlaces };
  };
  content: { type: string; text?: string }[];
}

export interface Assembly {
  tools: { name: string }[];
  sections: { name: string; text: string }[];
}

type PreStep = (
  step: { agent: Agent; messages: Message[]; step: number },
  next: Next<{ messages?: Message[] }>,
) => Promise<object>;

export interface Agent {
  session: Session;
  /** From 0.2.2 on. */
  model?: { select?(selection: Selection): unknown };
  followup(message: Message & { id: string; role: 'user' }): void;
  steer: Agent['followup'];
  ctx: {
    on(event: 'agent/pre-step', listener: PreStep, options: { prepend: true }): void;
    on(
      event: 'agent/request',
      listener: (request: unknown, next: Next<Selection>) => Promise<Selection>,
      options: { prepend: true },
    ): () => void;
    on(
      event: 'system-prompt/assemble',
      listener: (
        assembly: unknown,
        context: unknown,
        next: Next<{ variables: object }>,
      ) => Promise<object>,
      options: { prepend: true },
    ): () => void;
  };
}

export interface ToolCall {
  agent?: Agent;
  name: string;
  arguments: unknown;
  signal: AbortSignal;
}

export interface CommandResult {
  exitCode: number | null;
  timedOut: boolean;
  stdout: { text: string };
  stderr: { text: string };
}

export interface Services {
  loader: { await(): Promise<void> };
  connection: { authenticatedUrl?(origin: string): string };
  agents: {
    get(sessionId: string): Agent | undefined;
    /** The agent whose turn has led to this call. */
    currentInitiator(): Agent | undefined;
  };
  fs: {
    sandboxMode?: string;
    resolve(path: string, options?: object): Promise<object>;
    processPath(target: object): string;
  };
  llm: { resolveCallConfig(wanted: Selection): Promise<Selection> };
  sessionController: {
    agents?: { selectForNextRequest?(agent: Agent, selection: Selection): void };
  };
  /** Only releases before 0.2 are asked, which name the caller by its agent. */
  jobs: { kill(jobId: string, caller: Agent, reason: string): unknown };
  workingDirectory: {
    set(agent: Agent, path: string): Promise<string>;
    ensure(agent: Agent, signal: AbortSignal): Promise<string>;
  };
  tools: {
    get(name: string, scope: unknown): object | undefined;
    schemas(scope: unknown): { name: string; description?: string }[];
  };
  agentPresets: {
    /** The one that an agent's preset has in place of the host's. */
    serviceFor?<Name extends keyof Services>(agent: Agent, name: Name): Services[Name] | undefined;
    standingKeyFor?(preset: string): Promise<unknown>;
    acquireScope?(preset: string): Promise<{ key: unknown } & AsyncDisposable>;
  };
  /** It runs workflows from 0.2 on. Before, their scripts ran in DSH's own process. */
  ptcRuntime: { sandboxMode?: string };
  subprocess: {
    spawn: (this: unknown, request: { argv: string[]; cwd?: string; env?: object }) => unknown;
  };
  sandboxPolicy: { resolve(request: object): { mode: string } };
  sandbox: {
    confine(
      argv: string[],
      /** `belfryHides` is the bridge's own field, which DSH passes along. */
      policy: { sessionId?: string; belfryHides?: SecretPlaces },
      signal?: AbortSignal,
    ): { argv: string[] } | Promise<{ argv: string[] }>;
  };
  /** One that confines nothing has no `sandboxMode`. */
  shell: { sandboxMode?: string; resolve(request: object): object } & (
    | { execute(command: object): Promise<{ result(): Promise<CommandResult> }> }
    | { run(command: object): Promise<CommandResult> }
  );
}

export interface Dsh {
  root: Dsh;
  inject(services: string[], use: (scope: Dsh) => void): unknown;
  /** Calls `setUp` now, and what that returns when the plugin is unloaded. */
  effect(setUp: () => () => void): void;
  on(
    event: 'session/event',
    listener: (session: Session, event: { type: string; data: unknown }) => void,
  ): void;
  on(
    event: 'agent/inbox/claimed',
    listener: (claim: { agent: Agent; message: Message }) => void,
  ): void;
  on(event: 'agent/pre-step', listener: PreStep, options: { prepend: true }): void;
  on(
    event: 'system-prompt/assemble',
    listener: (
      assembly: unknown,
      context: { agent?: Agent },
      next: Next<Assembly>,
    ) => Promise<Assembly>,
    options: { prepend: true },
  ): void;
  on(
    event: 'tools/pre-execute' | 'tools/execute',
    listener: (call: ToolCall, next: Next<object>) => Promise<object>,
    options: { prepend: true },
  ): void;
  emit(thisArg: unknown, event: string, ...args: unknown[]): void;
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  webServer: {
    port: number;
    register(route: {
      kind: 'prefix';
      path: string;
      auth: 'anonymous';
      handler: RequestListener;
    }): () => void;
  };
}
