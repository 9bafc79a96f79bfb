/**
 * A DSH on paper, for a clock that a real one cannot follow. It keeps the habits that make delivery
 * hard: it accepts before it saves, never de-duplicates, and strands its queue after a crash.
 */
import {
  HostGone,
  HostRefusal,
  type Follower,
  type Host,
  type LoggedStep,
  type PromptTrace,
} from '../../electron/engine/dsh/host';
import type { ModelChoice } from '../../shared/host';
import type { PendingRequest } from '../../shared/run';

export const PINNED = { provider: 'paper', model: 'pinned', effort: null };

interface Prompt {
  requestId: string;
  text: string;
  stage: PromptTrace['stage'];
  end: PromptTrace['end'];
  /** What the conversation was set to when the model saw it. */
  setup?: { permission?: string; model: string };
  shared?: boolean;
  requests?: PendingRequest[];
  steps?: LoggedStep[];
}

interface Conversation {
  title: string | null;
  permission?: string;
  model?: string;
  prompts: Prompt[];
}

export class PaperHost {
  /** The ground truth: every prompt that reached the model. */
  readonly modelSaw: string[] = [];
  readonly disk = new Map<string, Conversation>();
  readonly archived = new Set<string>();
  readonly answered: string[] = [];
  /** Runs just before a call has its effect. */
  beforeCall: (name: string) => void = () => {};
  defaultModel = 'default';
  up = true;
  failureRate = 0.1;
  finalAnswer = 'Done.';
  turnMs = () => this.random() * 3000;
  #memory = new Map<string, Conversation>();
  #starting = new WeakSet<Prompt>();
  #timers = new Set<NodeJS.Timeout>();
  #listeners = new Set<() => void>();
  #connections = new Set<AbortController>();

  constructor(private readonly random: () => number) {}

  crash() {
    this.up = false;
    this.#timers.forEach(clearTimeout);
    this.#timers.clear();
    this.#connections.forEach((connection) => connection.abort());
    for (const id of this.#memory.keys()) {
      for (const prompt of this.disk.get(id)?.prompts ?? []) {
        if (isRunning(prompt)) prompt.end = { kind: 'interrupted' };
      }
    }
    this.#memory.clear();
  }

  get followers() {
    return this.#listeners.size;
  }

  /** Those in memory, oldest first. */
  conversations() {
    return [...this.#memory].map(([id, conversation]) => ({ id, ...conversation }));
  }

  /** The user writes in a conversation, which is made if need be. */
  type(id: string) {
    if (!this.#load(id)) this.#memory.set(id, { title: 'Theirs', prompts: [] });
    this.#require(id).prompts.push({ requestId: 'user', text: 'Hi.', stage: 'queued', end: null });
    this.#save(id);
    this.#advance(id);
  }

  /** As the user would. */
  setPermission(id: string, permission: string) {
    this.#require(id).permission = permission;
  }

  /** Changes the turn that runs in a conversation, as the agent or the user would. */
  changeTurn(id: string, change: Partial<Prompt>) {
    Object.assign(this.#require(id).prompts.find(isRunning)!, change);
    this.#changed();
  }

  connect(): Host {
    const connection = new AbortController();
    this.#connections.add(connection);
    connection.signal.addEventListener('abort', () => this.#connections.delete(connection));
    /** A call takes time each way, so that a crash can come before or after it has had effect. */
    const call =
      (name: string, act: (...args: never[]) => unknown) =>
      async (...args: never[]) => {
        if (connection.signal.aborted) throw new HostGone();
        await new Promise((resolve) => setTimeout(resolve, 2));
        this.beforeCall(name);
        if (!this.up) throw new HostGone();
        const value = act(...args);
        await new Promise((resolve) => setTimeout(resolve, 2));
        if (!connection.signal.aborted) return value;
        if (name === 'follow') (value as Follower).close();
        throw new HostGone();
      };
    const calls = {
      workspaces: () => ({ workspaces: [], archivedConversationIds: [...this.archived] }),
      addWorkspace: (path: string) => ({ id: path, path, title: path }),
      presets: () => [{ id: 'standard', name: 'Standard', enforcesReadOnly: true }],
      models: () => [{ ...PINNED, name: 'Pinned', efforts: [] }],
      conversations: () => [],
      findPrompts: () => [],
      askBridge: () => null,
      load: (id: string) => void this.#require(id),
      selectModel: (id: string, { model }: ModelChoice) =>
        void (this.defaultModel = this.#require(id).model = model),
      readDefaultModel: () => this.defaultModel,
      restoreDefaultModel: (saved: string) => void (this.defaultModel = saved),
      setPermission: (id: string, permission: string) => this.setPermission(id, permission),
      archive: (id: string) => void this.archived.add(id),
      conversation: (id: string) => {
        const found = this.#load(id);
        return found
          ? {
              title: found.title,
              folder: null,
              lastRequestId: found.prompts.at(-1)?.requestId ?? null,
            }
          : null;
      },
      createConversation: ({ id }: { id: string }) => {
        if (!this.#load(id)) this.#memory.set(id, { title: null, prompts: [] });
        return id;
      },
      rename: (id: string, title: string) => void (this.#require(id).title = title),
      save: (id: string) => this.#save(id),
      prompt: (sent: { conversationId: string; requestId: string; text: string }) => {
        this.#require(sent.conversationId).prompts.push({ ...sent, stage: 'queued', end: null });
        this.#changed();
        this.#advance(sent.conversationId);
      },
      withdraw: (id: string, itemId: string) => {
        const prompt = this.#require(id).prompts.find(({ requestId }) => requestId === itemId);
        if (prompt?.stage !== 'queued') return false;
        prompt.stage = 'withdrawn';
        this.#changed();
        return true;
      },
      cancelTurn: (id: string) => {
        const prompt = this.#require(id).prompts.find(isRunning);
        if (prompt) prompt.end = { kind: 'cancelled' };
        this.#changed();
      },
      answer: (id: string, requestId: string) => {
        const requests = this.#require(id).prompts.find(isRunning)?.requests ?? [];
        if (!requests.some((request) => request.id === requestId)) return false;
        this.answered.push(requestId);
        this.changeTurn(id, { requests: requests.filter((request) => request.id !== requestId) });
        return true;
      },
      follow: (query: { conversationId: string; requestId: string }, onChange: () => void) =>
        this.#follower(query.conversationId, query.requestId, onChange, () =>
          host.cancelTurn!(query.conversationId as never),
        ),
    };
    const host: Record<string, (...args: never[]) => unknown> = Object.fromEntries(
      Object.entries(calls).map(([name, act]) => [name, call(name, act)]),
    );
    return { ...host, gone: connection.signal, close: () => connection.abort() } as unknown as Host;
  }

  #follower(id: string, requestId: string, onChange: () => void, cancelTurn: () => unknown) {
    const conversation = this.#require(id);
    const { prompts, permission } = conversation;
    const { finalAnswer } = this;
    this.#listeners.add(onChange);
    return {
      position: 0,
      get newPermission() {
        return conversation.permission === permission ? null : conversation.permission;
      },
      get requests() {
        return (
          prompts.find((each) => each.requestId === requestId && isRunning(each))?.requests ?? []
        );
      },
      halt: async ({ evenShared }: { evenShared: boolean }) => {
        const turn = prompts.find((each) => each.requestId === requestId && isRunning(each));
        if (turn?.shared && !evenShared) return false;
        if (turn) await cancelTurn();
        return true;
      },
      unschedule: async () => {},
      withdrawSteers: async () => {},
      takeSteps: () => prompts.findLast((each) => each.requestId === requestId)?.steps ?? [],
      get busy() {
        return prompts.some(isRunning);
      },
      get trace(): PromptTrace {
        const {
          stage = 'absent',
          end = null,
          shared = false,
        } = prompts.findLast((each) => each.requestId === requestId) ?? {};
        return {
          stage,
          end,
          itemId: requestId,
          modelRequested: stage === 'seen',
          shared,
          queuedAt: null,
          startedAt: null,
          lastEventAt: null,
          endedAt: null,
          answer: end?.kind === 'completed' ? finalAnswer : '',
          model: null,
          usage: { input: 1, output: 1, cached: 0 },
          modelCalls: [],
          estimatedTokens: 0,
          tools: { calls: 0, failed: 0, denied: 0 },
          toolNames: { pending: [], ran: [], refused: [] },
          guarded: false,
          lackedSandbox: false,
          changedFolder: false,
          steers: {},
          answerWithheld: false,
          waitingFor: end ? null : 'turn',
          work: [],
          toolsFailed: false,
          approved: false,
          acts: [],
          goalBlocked: null,
        };
      },
      close: () => this.#listeners.delete(onChange),
    };
  }

  /** Runs the oldest queued prompt, which after a crash can be a stranded one. */
  #advance(id: string) {
    const { prompts } = this.#require(id);
    const step = (ms: number, prompt: Prompt, act: () => void) =>
      this.#later(ms, () => {
        if (prompt.end || prompt.stage === 'withdrawn') return;
        act();
        this.#changed();
      });
    const prompt = prompts.find(({ stage }) => stage === 'queued');
    if (!prompt || prompts.some(isRunning) || this.#starting.has(prompt)) return;
    this.#starting.add(prompt);

    this.#later(this.random() * 20, () => this.#save(id));
    step(5, prompt, () => (prompt.stage = 'claimed'));
    step(20, prompt, () => {
      const { permission, model = this.defaultModel } = this.#require(id);
      prompt.stage = 'seen';
      prompt.setup = { permission, model };
      this.#save(id);
      this.modelSaw.push(prompt.text);
    });
    step(30 + this.turnMs(), prompt, () => {
      const fails = this.random() < this.failureRate;
      prompt.end = fails
        ? { kind: 'error', cause: 'model-error', message: 'No.' }
        : { kind: 'completed' };
      this.#later(200, () => this.#save(id));
      if (!fails) this.#advance(id);
    });
  }

  #later(ms: number, act: () => void) {
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      act();
    }, ms);
    this.#timers.add(timer);
  }

  #changed() {
    this.#listeners.forEach((listener) => listener());
  }

  #save(id: string) {
    this.disk.set(id, structuredClone(this.#require(id)));
  }

  #load(id: string) {
    if (!this.#memory.has(id) && this.disk.has(id))
      this.#memory.set(id, structuredClone(this.disk.get(id)!));
    return this.#memory.get(id);
  }

  #require(id: string) {
    const conversation = this.#load(id);
    if (!conversation) throw new HostRefusal('session-not-found', id);
    return conversation;
  }
}

const isRunning = ({ stage, end }: Prompt) => (stage === 'claimed' || stage === 'seen') && !end;
