import type { Workspace } from '../../../shared/host';
import type { TokenUsage } from '../../../shared/run';
import { renderTitle } from '../../../shared/title';
import { workspaceOf, type Task } from '../../../shared/task';
import { HostRefusal, onRefusal, type Host } from '../dsh/host';
import { zoneOf } from '../store/device-zone';
import type { ModelPins } from '../dsh/model-pins';
import { Watch } from '../dsh/watch';
import { isReadOnly, type Availability } from './availability';
import type { Budget } from './budget';
import { RunStop } from './extension';
import { newId } from './ids';
import type { Leftovers } from './leftovers';

export interface ConversationParts {
  availability: Availability;
  budget: Budget;
  leftovers: Leftovers;
  pins: ModelPins;
}

export interface Wanted {
  task: Task;
  dueAt: number;
  requestId: string;
  /** By the run's earlier prompts. */
  spent: TokenUsage;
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
  permission: string | null;
  mayWrite: boolean;
  /** The user's folder in which it may write. */
  writesIn: string | null;
  /** Where the user's own conversation stands. */
  usersFolder: string | null;
  /** The tokens after which the bridge, if there is one, refuses the next request. */
  allowance: number;
  /** Its permission and model have been set, or are not ours to set. */
  configured: boolean;
  /** Stops watching, and has the conversation archived if it is new and was not used. */
  release(): void;
}

/** Checks what the task names, then makes the conversation ready. Throws `RunStop` if blocked. */
export async function readyConversation(
  parts: ConversationParts,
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
  const release = (): void => parts.leftovers.release(id);
  parts.leftovers.reserve(id);
  try {
    const ready = await configure(
      parts,
      host,
      await create(parts, host, { id, isNew: true }, wanted),
      wanted,
    );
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

/** Gives up a prepared conversation whose permission somebody has changed since. */
export function ifUnchanged(ready: Ready | null): Ready | null {
  const changedTo = ready?.watch.follower.newPermission;
  if (!changedTo || changedTo === ready.permission) return ready;
  ready.release();
  return null;
}

/** The user's conversation keeps its own title, permission and model. */
async function watchTheirs(
  parts: ConversationParts,
  host: Host,
  conversationId: string,
  wanted: Wanted,
): Promise<Ready> {
  const [facts, { presets }] = await Promise.all([
    host.conversation(conversationId),
    parts.availability.catalog(host),
  ]);
  const mayWrite = !isReadOnly(facts, presets);
  const writesIn = mayWrite ? await parts.availability.workspaceOf(host, conversationId) : null;
  return {
    ...(await watchWithLimit(parts, host, conversationId, wanted)),
    title: facts?.title ?? null,
    permission: facts?.permission ?? null,
    mayWrite,
    writesIn,
    usersFolder: facts?.folder ?? null,
    configured: true,
  };
}

async function watchWithLimit(
  { budget }: ConversationParts,
  host: Host,
  conversationId: string,
  { task, dueAt, requestId, spent }: Wanted,
  isNew = false,
): Promise<Pick<Ready, 'watch' | 'allowance' | 'release'>> {
  // One that is prepared before midnight spends the next day's tokens.
  const tokens = budget.allowance(spent, task, Math.max(dueAt, Date.now()));
  const watch = await Watch.open(host, { conversationId, requestId, after: null, isNew });
  // In Belfry's own conversations the limit goes with the prompt. Without the bridge, Belfry
  // stops the run as soon as it sees the limit passed.
  if (task.target.kind === 'existing')
    await host
      .askBridge('limit', { sessionId: conversationId, requestId, tokens })
      .catch(() => null);
  return { watch, allowance: tokens, release: () => watch.close() };
}

async function readyOurs(
  parts: ConversationParts,
  host: Host,
  id: string,
  wanted: Wanted,
): Promise<Ready> {
  const [facts, { archived }] = await Promise.all([
    host.conversation(id),
    parts.availability.catalog(host),
  ]);
  if (archived.has(id)) throw new RunStop('blocked', 'conversation-archived');
  if (!facts && wanted.needsHistory) throw new RunStop('blocked', 'conversation-missing');
  // A crash of the host can lose a new conversation, or just its title.
  const whole = facts?.title
    ? { id, title: facts.title, path: facts.folder, isNew: false }
    : await create(parts, host, { id, isNew: false }, wanted);
  if (!facts?.title) await host.rename(whole.id, whole.title);
  return configure(parts, host, whole, wanted);
}

/** `path` is its folder as DSH knows it, with links resolved. */
interface Made {
  id: string;
  title: string;
  path: string | null;
  /** Its id has never been used, so nobody can be at work in it. It has no title yet. */
  isNew: boolean;
}

async function create(
  { availability }: ConversationParts,
  host: Host,
  { id: wantedId, isNew }: Pick<Made, 'id' | 'isNew'>,
  { task, dueAt, folder }: Wanted,
): Promise<Made> {
  const path = folder ?? workspaceOf(task.target) ?? '';
  // DSH would silently make a missing folder anew.
  if (!(await availability.hasFolder(path))) throw new RunStop('blocked', 'workspace-missing');
  const createIn = ({ id: workspaceId }: Workspace): Promise<string> =>
    host.createConversation({ id: wantedId, workspaceId, preset: task.preset, isNew });
  const workspace = await availability.workspaceAt(host, path);
  const id = await createIn(workspace).catch(
    onRefusal('workspace-not-found', async () =>
      createIn(await availability.addWorkspace(host, path)),
    ),
  );
  const title = renderTitle(task, {
    dueAt,
    startedAt: Math.max(dueAt, Date.now()),
    conversationId: id,
    zone: zoneOf(task),
  });
  return { id, title, path: workspace.path, isNew };
}

async function configure(
  parts: ConversationParts,
  host: Host,
  { id, title, path, isNew }: Made,
  wanted: Wanted,
): Promise<Ready> {
  const { task, folder } = wanted;
  const mayWrite = task.permission !== 'read-only';
  const permit = (): Promise<void> =>
    host.setPermission(id, task.permission).catch(blockedAs('permission-unconfirmed'));
  // An event's run waits for all this, so a new conversation is set up while the watch opens.
  const setUp = isNew ? Promise.all([permit(), host.rename(id, title)]) : null;
  setUp?.catch(() => undefined);
  const ready = {
    ...(await watchWithLimit(parts, host, id, wanted, isNew)),
    title,
    permission: task.permission,
    mayWrite,
    writesIn: mayWrite && !folder ? (path ?? workspaceOf(task.target)) : null,
    usersFolder: null,
  };
  const { watch } = ready;
  // A change now would hit the turn that the user has running in it.
  if (watch.follower.busy && !isNew) return { ...ready, configured: false };
  try {
    await (setUp ?? permit());
    if (task.model) await parts.pins.pin(host, id, task.model);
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
