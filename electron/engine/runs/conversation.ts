import { renderTitle } from '../../../shared/title';
import { workspaceOf, type Task } from '../../../shared/task';
import { HostRefusal, type Host } from '../dsh/host';
import { zoneOf } from '../store/device-zone';
import { RunStop } from './extension';
import { newId } from './ids';
import type { RunParts } from './parts';
import { Watch } from './watch';

export interface Wanted {
  task: Task;
  dueAt: number;
  requestId: string;
  /** One of Belfry's own conversations to use again. Null: what the task's target says. */
  reuse: string | null;
  /** The prompt makes no sense without what `reuse` already holds. */
  needsHistory: boolean;
  folder: string | null;
}

/** A conversation to which only the prompt is left to send, unless it is busy. */
export interface Ready {
  watch: Watch;
  title: string | null;
  mayWrite: boolean;
  usersFolder?: string | null;
  /** Its permission and model have been set, or are not ours to set. */
  configured: boolean;
  /** Stops watching, and has the conversation archived if it is new and was not used. */
  release(): void;
}

/** Checks what the task names, then makes the conversation ready. Throws `RunStop` if blocked. */
export async function readyConversation(
  parts: RunParts,
  host: Host,
  wanted: Wanted,
): Promise<Ready> {
  const { task } = wanted;
  const blocked = await parts.availability.check(host, task);
  if (blocked) throw new RunStop('blocked', blocked);
  await parts.leftovers.beforePrompt();

  if (task.target.kind === 'existing')
    return watchTheirs(parts, host, task.target.conversationId, wanted);
  if (wanted.reuse) return readyOurs(parts, host, wanted.reuse, wanted);

  const id = `belfry-${newId()}`;
  const release = (): void => {
    parts.leftovers.release(id);
    parts.tidy();
  };
  parts.leftovers.reserve(id);
  try {
    const ready = await configure(parts, host, await create(parts, host, id, wanted), wanted);
    return {
      ...ready,
      release() {
        ready.release();
        release();
      },
    };
  } catch (error) {
    release();
    throw error;
  }
}

/** The user's conversation keeps its own title, permission and model. */
async function watchTheirs(
  parts: RunParts,
  host: Host,
  conversationId: string,
  { requestId }: Wanted,
): Promise<Ready> {
  const [facts, { presets }] = await Promise.all([
    host.conversation(conversationId),
    parts.availability.catalog(host),
  ]);
  const enforced = presets.some(
    ({ id, enforcesReadOnly }) => id === facts?.preset && enforcesReadOnly,
  );
  const watch = await Watch.open(host, { conversationId, requestId, after: null });
  return {
    watch,
    title: facts?.title ?? null,
    mayWrite: !(enforced && facts?.permission === 'read-only'),
    usersFolder: facts?.folder,
    configured: true,
    release: () => watch.close(),
  };
}

async function readyOurs(parts: RunParts, host: Host, id: string, wanted: Wanted): Promise<Ready> {
  const [facts, { archived }] = await Promise.all([
    host.conversation(id),
    parts.availability.catalog(host),
  ]);
  if (archived.has(id)) throw new RunStop('blocked', 'conversation-archived');
  if (!facts && wanted.needsHistory) throw new RunStop('blocked', 'conversation-missing');
  // A crash of the host can lose a new conversation, or just its title.
  const whole = facts?.title ? { id, title: facts.title } : await create(parts, host, id, wanted);
  return configure(parts, host, whole, wanted);
}

async function create(
  parts: RunParts,
  host: Host,
  wantedId: string,
  { task, dueAt, folder }: Wanted,
): Promise<{ id: string; title: string }> {
  const path = folder ?? workspaceOf(task.target) ?? '';
  const { workspaces } = await parts.availability.catalog(host);
  // DSH would silently make a missing folder anew.
  if (!(await parts.availability.hasFolder(path)))
    throw new RunStop('blocked', 'workspace-missing');
  const workspace =
    workspaces.find((known) => known.path === path) ?? (await host.addWorkspace(path));
  const id = await host.createConversation({
    id: wantedId,
    workspaceId: workspace.id,
    preset: task.preset,
  });
  const title = renderTitle(task, {
    dueAt,
    startedAt: Math.max(dueAt, Date.now()),
    conversationId: id,
    zone: zoneOf(task),
  });
  await host.rename(id, title);
  return { id, title };
}

async function configure(
  parts: RunParts,
  host: Host,
  { id, title }: { id: string; title: string },
  { task, requestId }: Wanted,
): Promise<Ready> {
  const watch = await Watch.open(host, { conversationId: id, requestId, after: null });
  const ready = {
    watch,
    title,
    mayWrite: task.permission !== 'read-only',
    release: () => watch.close(),
  };
  // A change now would hit the turn that the user has running in it.
  if (watch.follower.busy) return { ...ready, configured: false };
  try {
    await host.setPermission(id, task.permission).catch(blockedAs('permission-unconfirmed'));
    if (task.model) await parts.defaultModel.pin(host, id, task.model);
    return { ...ready, configured: true };
  } catch (error) {
    watch.close();
    throw error;
  }
}

const blockedAs =
  (reason: RunStop['reason']) =>
  (error: unknown): never => {
    throw error instanceof HostRefusal ? new RunStop('blocked', reason, error.message) : error;
  };
