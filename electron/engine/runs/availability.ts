import type { ModelCatalog, Preset, Workspace } from '../../../shared/host';
import type { BlockReason } from '../../../shared/run';
import { workspaceOf, type TaskContent } from '../../../shared/task';
import type { ConversationFacts, Host } from '../dsh/host';
import type { Events } from '../store/events';
import { lookAt } from '../store/user-paths';
import { reachesAny } from './own-folders';

export interface Catalog {
  workspaces: Workspace[];
  archived: Set<string>;
  presets: Preset[];
  models: ModelCatalog;
}

type Needs = Pick<TaskContent, 'target' | 'preset' | 'permission' | 'model'>;

/** A burst of runs shares one reading. */
const FRESH_MS = 250;

/** Whether what a task names is there, and safe to use: its folder, conversation, preset and model. */
export class Availability {
  #reading: { host: Host; at: number; catalog: Promise<Catalog> } | null = null;
  #latest: Catalog | null = null;
  readonly #missingFolders = new Set<string>();
  /** Workspaces in which no task may write. */
  readonly #wideFolders = new Set<string>();
  readonly #conversations = new Map<string, BlockReason | null>();
  /** By conversation. DSH never changes it. */
  readonly #workspaces = new Map<string, string>();

  /** `ownFolders`: Belfry's and DSH's. */
  constructor(
    private readonly events: Events,
    private readonly ownFolders: () => string[],
  ) {}

  catalog(host: Host, freshMs = FRESH_MS): Promise<Catalog> {
    const now = performance.now();
    if (this.#reading?.host !== host || now - this.#reading.at > freshMs) {
      const reading = (this.#reading = { host, at: now, catalog: this.#read(host) });
      reading.catalog.catch(() => this.#reading === reading && (this.#reading = null));
    }
    return this.#reading.catalog;
  }

  /** Asks the disk. A folder on a drive that does not answer counts as missing. */
  async hasFolder(path: string): Promise<boolean> {
    const there = (await lookAt(path)) === 'folder';
    this.#mark(this.#missingFolders, path, !there);
    return there;
  }

  /** Asks the disk, and the host if there is one and it may have something new to say. */
  async check(host: Host | null, task: Needs): Promise<BlockReason | null> {
    const { target } = task;
    const workspace = workspaceOf(target);
    const [there] = await Promise.all([
      workspace && this.hasFolder(workspace),
      host && this.catalog(host, this.#needsOnlyWhatShips(task) ? Infinity : FRESH_MS),
    ]);
    if (workspace && there && task.permission !== 'read-only')
      this.#mark(this.#wideFolders, workspace, await reachesAny(workspace, this.ownFolders()));
    if (host && target.kind === 'existing') {
      const { conversationId } = target;
      this.#conversations.set(conversationId, await this.#checkConversation(host, conversationId));
    }
    return this.known(task);
  }

  /** Goes by what the disk and the host last said. */
  known(task: Needs): BlockReason | null {
    const { target } = task;
    const workspace = workspaceOf(target);
    if (workspace !== null && this.#missingFolders.has(workspace)) return 'workspace-missing';
    if (workspace !== null && task.permission !== 'read-only' && this.#wideFolders.has(workspace))
      return 'workspace-too-wide';
    const ofConversation =
      target.kind === 'existing' && this.#conversations.get(target.conversationId);
    return ofConversation || (this.#latest && blockedByCatalog(task, this.#latest));
  }

  /** DSH's workspace for a folder, as last listed, or else added. The user may have deleted it since. */
  async workspaceAt(host: Host, path: string): Promise<Workspace> {
    const { workspaces } = await this.catalog(host, Infinity);
    return workspaces.find((known) => known.path === path) ?? this.addWorkspace(host, path);
  }

  addWorkspace(host: Host, path: string): Promise<Workspace> {
    this.#reading = null;
    return host.addWorkspace(path);
  }

  /** The folder in which a conversation may write, wherever it stands now. */
  async workspaceOf(host: Host, conversationId: string): Promise<string | null> {
    const path =
      this.#workspaces.get(conversationId) ??
      (await host.conversations()).find(({ id }) => id === conversationId)?.workspacePath;
    if (path) this.#workspaces.set(conversationId, path);
    return path ?? null;
  }

  /** No preset of the user's can take the place of one that ships with DSH. */
  #needsOnlyWhatShips({ target, preset, model }: Needs): boolean {
    const ships = this.#latest?.presets.some((it) => it.id === preset && it.enforcesReadOnly);
    return target.kind === 'new' && !model && ships === true;
  }

  async #checkConversation(host: Host, id: string): Promise<BlockReason | null> {
    const [facts, { presets }] = await Promise.all([host.conversation(id), this.catalog(host)]);
    if (!facts) return 'conversation-missing';
    const workspace = isReadOnly(facts, presets) ? null : await this.workspaceOf(host, id);
    const isWide =
      workspace !== null &&
      (await lookAt(workspace)) === 'folder' &&
      (await reachesAny(workspace, this.ownFolders()));
    return isWide ? 'workspace-too-wide' : null;
  }

  #mark(folders: Set<string>, path: string, belongs: boolean): void {
    if (belongs !== folders.has(path)) this.events.touch('tasks');
    if (belongs) folders.add(path);
    else folders.delete(path);
  }

  async #read(host: Host): Promise<Catalog> {
    const [{ workspaces, archivedConversationIds }, presets, models] = await Promise.all([
      host.workspaces(),
      host.presets(),
      host.models(),
    ]);
    const gist = (catalog: Catalog | null): string =>
      JSON.stringify([catalog?.archived.size, catalog?.presets, catalog?.models]);
    const catalog = { workspaces, archived: new Set(archivedConversationIds), presets, models };
    if (gist(catalog) !== gist(this.#latest)) this.events.touch('tasks');
    return (this.#latest = catalog);
  }
}

/** Not every preset enforces the permission that a conversation names. */
export const isReadOnly = (facts: ConversationFacts | null, presets: Preset[]): boolean =>
  facts?.permission === 'read-only' &&
  presets.some(({ id, enforcesReadOnly }) => id === facts.preset && enforcesReadOnly);

function blockedByCatalog(
  { target, preset, permission, model }: Needs,
  catalog: Catalog,
): BlockReason | null {
  if (target.kind === 'notification') return null;
  if (target.kind === 'existing')
    return catalog.archived.has(target.conversationId) ? 'conversation-archived' : null;

  const offered = catalog.presets.find(({ id }) => id === preset);
  if (!offered) return 'preset-missing';
  if (permission === 'read-only' && !offered.enforcesReadOnly) return 'preset-not-read-only';
  if (!model) return null;
  const listed = catalog.models.find(
    (entry) => entry.provider === model.provider && entry.model === model.model,
  );
  return listed && (model.effort === null || listed.efforts.includes(model.effort))
    ? null
    : 'model-missing';
}
