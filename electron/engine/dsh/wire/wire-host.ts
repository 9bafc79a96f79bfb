import type {
  ConversationSummary,
  HostReminder,
  ModelCatalog,
  ModelChoice,
  Preset,
  Workspace,
} from '../../../../shared/host';
import type { RequestAnswer } from '../../../../shared/run';
import type { Permission } from '../../../../shared/task';
import { toIso } from '../../../../shared/time';
import {
  HostRefusal,
  onRefusal,
  type ConversationFacts,
  type Follower,
  type FollowQuery,
  type FoundPrompt,
  type Host,
  type ToolCaller,
} from '../host';
import type { Connection } from './connection';
import { readDefaultModel, restoreDefaultModel, selectModel } from './default-model';
import type { Dialect, PromptRequest } from './dialect';
import { promptsSince, readFacts } from './facts';
import { PromptFollower } from './follower';
import * as replies from './replies';
import { readReply } from './replies';
import { verdictOn } from './requests';
import { forceSave } from './save';
import { coalesce, ignore } from './sharing';
import { findToolCaller } from './tool-caller';

/** Each of DSH's other presets has a tool that writes past the sandbox; a user's may have any. */
const READ_ONLY_PRESET = 'standard';

/** The `Host` for both dialects. */
export class WireHost implements Host {
  /** Older hosts name a preset only in their slow list. It cannot change after the first turn. */
  #fixedPresets = new Map<string, string | undefined>();

  constructor(
    private readonly connection: Connection,
    private readonly wire: Dialect,
    readonly askBridge: Host['askBridge'],
  ) {}

  get dialect(): Host['dialect'] {
    return this.wire.name;
  }

  get origin(): string {
    return this.connection.origin;
  }

  get gone(): AbortSignal {
    return this.connection.gone;
  }

  close(): void {
    this.connection.end('The connection to DSH was closed');
  }

  readonly workspaces: Host['workspaces'] = coalesce(async () => {
    const reply = readReply(replies.workspacesSchema, await this.wire.list('workspaces'));
    return { workspaces: reply.items, archivedConversationIds: reply.archivedSessionIds };
  });

  async addWorkspace(path: string): Promise<Workspace> {
    const reply = await this.wire.call('workspace/create', { path });
    return readReply(replies.createdWorkspaceSchema, reply).workspace;
  }

  async removeWorkspace(workspaceId: string): Promise<void> {
    await this.wire
      .call('workspace/delete', { workspaceId })
      .catch(onRefusal('workspace-not-found', ignore));
  }

  readonly presets = coalesce(async (): Promise<Preset[]> => {
    const { presets } = readReply(replies.presetsSchema, await this.wire.list('presets'));
    return presets
      .filter((preset) => !preset.broken)
      .map(({ id, name, trust = 'system' }) => ({
        id,
        name: name ?? id,
        enforcesReadOnly: id === READ_ONLY_PRESET && trust === 'system',
      }));
  });

  readonly models = coalesce(async (): Promise<ModelCatalog> => {
    const { groups } = readReply(replies.modelsSchema, await this.wire.list('models'));
    return groups.flatMap((group) =>
      group.models.map(({ id, name, reasoning }) => ({
        provider: group.id,
        model: id,
        name: name ?? id,
        efforts: reasoning?.efforts.map((effort) => effort.id) ?? [],
      })),
    );
  });

  async reminders({ endedToo } = { endedToo: false }): Promise<HostReminder[]> {
    this.gone.throwIfAborted();
    return this.wire.reminders(endedToo);
  }

  deleteReminder(reminder: HostReminder): Promise<void> {
    return this.wire.deleteReminder(reminder);
  }

  readonly #sessions = coalesce(async () => {
    const { items } = readReply(replies.sessionsSchema, await this.wire.list('sessions'));
    const started = items.filter((session) => session.blank === false);
    this.#fixedPresets = new Map(started.map((each) => [each.sessionId, each.agentPreset]));
    return items;
  });

  async conversations(): Promise<ConversationSummary[]> {
    const [sessions, workspaces] = await Promise.all([this.#sessions(), this.workspaces()]);
    const archived = new Set(workspaces.archivedConversationIds);
    return sessions
      .filter((session) => session.origin !== 'subagent')
      .map(({ sessionId, projections, cwd, running, updatedAt }) => ({
        id: sessionId,
        title: projections?.values.title ?? null,
        workspacePath: cwd ?? null,
        running,
        archived: archived.has(sessionId),
        updatedAt: toIso(updatedAt),
      }));
  }

  async conversation(sessionId: string): Promise<ConversationFacts | null> {
    const facts = await this.wire.readLog({ sessionId }).then(
      readFacts,
      onRefusal('session-not-found', () => null),
    );
    if (!facts || facts.preset !== null) return facts;
    const preset =
      this.#fixedPresets.get(sessionId) ?? (await this.#session(sessionId))?.agentPreset;
    return { ...facts, preset: preset ?? null };
  }

  async load(sessionId: string): Promise<void> {
    await this.wire.load(sessionId);
  }

  async createConversation(wanted: Parameters<Host['createConversation']>[0]): Promise<string> {
    const { id: sessionId, workspaceId, preset: agentPreset } = wanted;
    if (!wanted.isNew && (await this.wire.hasStarted(sessionId))) return sessionId;
    const reply = await this.wire.call('session/create', { workspaceId, sessionId, agentPreset });
    return readReply(replies.createdSessionSchema, reply).sessionId;
  }

  async rename(sessionId: string, title: string): Promise<void> {
    await this.wire.call('session/rename', { sessionId, title });
  }

  async setPermission(sessionId: string, permission: Permission): Promise<void> {
    const reply = await this.wire.runCommand(sessionId, `/permission ${permission}`);
    if (replies.commandSuccessSchema.safeParse(reply).success) {
      const { permissions } = await this.wire.readProjections(sessionId);
      if (permissions?.currentValue === permission) return;
    }
    throw new HostRefusal('permission-unconfirmed', `DSH did not confirm ${permission}`);
  }

  async archive(sessionId: string): Promise<void> {
    await this.wire.call('workspace/archiveSession', { sessionId });
  }

  selectModel(sessionId: string, model: ModelChoice): Promise<void> {
    return selectModel(this.wire, sessionId, model);
  }

  readDefaultModel(): Promise<string> {
    return readDefaultModel(this.wire);
  }

  restoreDefaultModel(saved: string, selected: ModelChoice): Promise<void> {
    return restoreDefaultModel(this.wire, saved, selected);
  }

  async prompt(prompt: Parameters<Host['prompt']>[0]): Promise<void> {
    const { conversationId: sessionId, requestId, text, zone } = prompt;
    const mode = prompt.steers ? 'steer' : 'queue';
    const request: PromptRequest = { sessionId, mode, content: [{ type: 'text', text }] };
    await this.wire
      .prompt(requestId, { ...request, clientTimeZone: zone })
      // The zone is only a hint to the agent, and DSH knows no fixed offsets or short names.
      .catch(onRefusal('invalid-time-zone', () => this.wire.prompt(requestId, request)));
  }

  save(sessionId: string): Promise<void> {
    return forceSave(this.connection, this.wire, sessionId);
  }

  async cancelTurn(sessionId: string): Promise<void> {
    // A cold session is not found, and has no turn to stop.
    await this.wire
      .call('session/cancel', { sessionId })
      .catch(onRefusal('session-not-found', ignore));
  }

  async withdraw(sessionId: string, itemId: string): Promise<boolean> {
    // A cold session denies having any item.
    await this.wire.load(sessionId);
    return this.wire
      .call('session/updateQueue', { sessionId, itemId, action: { kind: 'remove' } })
      .then(
        () => true,
        onRefusal('queue-item-not-found', () => false),
      );
  }

  async answer(sessionId: string, requestId: string, answer: RequestAnswer): Promise<boolean> {
    const idle = { onEvent: ignore, onProgress: ignore, onChange: ignore };
    const watch = await this.wire.watch(sessionId, idle);
    try {
      const request = watch.requests().find(({ id }) => id === requestId);
      return request ? await watch.answer(request, verdictOn(request, answer)) : false;
    } finally {
      watch.close();
    }
  }

  async follow(query: FollowQuery, onChange: () => void): Promise<Follower> {
    const context = { host: this, dialect: this.wire, sessions: this.#sessions, onChange };
    const follower = new PromptFollower(query, context);
    try {
      await follower.start();
    } catch (error) {
      follower.close();
      throw error;
    }
    return follower;
  }

  async findPrompts(
    since: number,
    within: Parameters<Host['findPrompts']>[1],
  ): Promise<FoundPrompt[]> {
    const used = (await this.#sessions()).filter(
      (it) => !it.blank && within(it.sessionId, it.updatedAt),
    );
    const found = await Promise.all(
      used.map(async ({ sessionId }) =>
        promptsSince(await this.wire.readLog({ sessionId }), sessionId, since),
      ),
    );
    return found.flat().sort((a, b) => a.at - b.at);
  }

  async findToolCaller(toolName: string, args: unknown): Promise<ToolCaller | null> {
    return findToolCaller(this.wire, await this.#sessions(), toolName, args);
  }

  async #session(sessionId: string): Promise<replies.Session | undefined> {
    return (await this.#sessions()).find((session) => session.sessionId === sessionId);
  }
}
