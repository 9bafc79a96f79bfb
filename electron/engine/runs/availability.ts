import type { ModelCatalog, Preset, Workspace } from '../../../shared/host';
import type { BlockReason } from '../../../shared/run';
import { workspaceOf, type TaskContent } from '../../../shared/task';
import type { Host } from '../dsh/host';
import type { Events } from '../store/events';
import { lookAt } from '../store/user-paths';

export interface Catalog {
  workspaces: Workspace[];
  archived: Set<string>;
  presets: Preset[];
  models: ModelCatalog;
}

type Needs = Pick<TaskContent, 'target' | 'preset' | 'permission' | 'model'>;

/** A burst of runs shares one reading. */
const FRESH_MS = 250;

/** Whether what a task names is there: its folder, conversation, preset and model. */
export class Availability {
  #reading: { host: Host; at: number; catalog: Promise<Catalog> } | null = null;
  #latest: Catalog | null = null;
  readonly #missingFolders = new Set<string>();
  readonly #missingConversations = new Set<string>();

  constructor(private readonly events: Events) {}

  catalog(host: Host, freshMs = FRESH_MS): Promise<Catalog> {
    const now = performance.now();
    if (this.#reading?.host !== host || now - this.#reading.at > freshMs) {
      this.#reading = { host, at: now, catalog: this.#read(host) };
    }
    return this.#reading.catalog;
  }

  /** Asks the disk. A folder on a drive that does not answer counts as missing. */
  async hasFolder(path: string): Promise<boolean> {
    const there = (await lookAt(path)) === 'folder';
    if (there === this.#missingFolders.has(path)) this.events.touch('tasks');
    if (there) this.#missingFolders.delete(path);
    else this.#missingFolders.add(path);
    return there;
  }

  /** Asks the disk, and the host if there is one. */
  async check(host: Host | null, task: Needs): Promise<BlockReason | null> {
    const { target } = task;
    const workspace = workspaceOf(target);
    await Promise.all([workspace && this.hasFolder(workspace), host && this.catalog(host)]);
    if (host && target.kind === 'existing') {
      if (await host.conversation(target.conversationId))
        this.#missingConversations.delete(target.conversationId);
      else this.#missingConversations.add(target.conversationId);
    }
    return this.known(task);
  }

  /** Goes by what the disk and the host last said. */
  known(task: Needs): BlockReason | null {
    const { target } = task;
    const workspace = workspaceOf(target);
    if (workspace !== null && this.#missingFolders.has(workspace)) return 'workspace-missing';
    if (target.kind === 'existing' && this.#missingConversations.has(target.conversationId))
      return 'conversation-missing';
    return this.#latest && blockedByCatalog(task, this.#latest);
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

export function blockedByCatalog(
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
