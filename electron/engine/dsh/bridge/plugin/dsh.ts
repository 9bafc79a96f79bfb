// The little of DSH's insides that the bridge uses. Whatever is optional differs between releases.
import type { RequestListener } from 'node:http';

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
  source: { kind: string; rpcId?: string; senderSessionId?: string; goalId?: string };
  content: { text?: string }[];
}

export interface Agent {
  session: Session;
  /** From 0.2.2 on. */
  model?: { select?(selection: Selection): unknown };
  ctx: {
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

export interface CommandResult {
  exitCode: number | null;
  timedOut: boolean;
  stdout: { text: string };
  stderr: { text: string };
}

export interface Services {
  loader: { await(): Promise<void> };
  connection: { authenticatedUrl?(origin: string): string };
  agents: { get(sessionId: string): Agent | undefined };
  llm: { resolveCallConfig(wanted: Selection): Promise<Selection> };
  sessionController: {
    agents?: { selectForNextRequest?(agent: Agent, selection: Selection): void };
  };
  /** Only releases before 0.2 are asked, which name the caller by its agent. */
  jobs: { kill(jobId: string, caller: Agent, reason: string): unknown };
  workingDirectory: { set(agent: Agent, path: string): Promise<string> };
  sandboxPolicy: { resolve(request: object): object };
  /** One that confines nothing has no `sandboxMode`. */
  shell: { sandboxMode?: string; resolve(request: object): object } & (
    | { execute(command: object): Promise<{ result(): Promise<CommandResult> }> }
    | { run(command: object): Promise<CommandResult> }
  );
}

export interface Dsh {
  inject(services: string[], use: (scope: Dsh) => void): unknown;
  /** Calls `setUp` now, and what that returns when the plugin is unloaded. */
  effect(setUp: () => () => void): void;
  on(
    event: 'session/event',
    listener: (session: Session, event: { type: string; data: unknown }) => void,
  ): void;
  on(
    event: 'agent/pre-step',
    listener: (
      step: { agent: Agent; messages: Message[]; step: number },
      next: Next<object>,
    ) => Promise<object>,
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
