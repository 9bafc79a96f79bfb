import * as z from 'zod';
import { lastDeliverySchema, type Hook } from '../../../../shared/commands/hooks';
import { hookProblems, hookWords } from '../../../../shared/messages/hooks';
import { Refusal } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import { taskShelf, type TaskShelf } from '../../features/task-shelf';
import { hashOf, newSecret } from '../../store/random-secret';
import type { Stores } from '../../store/stores';
import { webAddress } from '../../store/web-link';

export const HOOK_PATH = '/hooks';

const storedSchema = z.object({
  tokenHash: z.string(),
  events: z.array(z.string()),
  lastDelivery: lastDeliverySchema.nullable(),
});
export type StoredHook = z.output<typeof storedSchema>;

export type KeyParts = Pick<
  Stores,
  'home' | 'settings' | 'ledger' | 'tasks' | 'secrets' | 'events' | 'notices' | 'tokens'
>;

const secretOf = (taskId: string): string => `hook:${taskId}`;
const restoredNoticeId = (taskId: string): string => `hook-restored:${taskId}`;

/**
 * Each task's hook. The ledger's hash says which token is valid. A signature can only be checked
 * with the token itself, so that is sealed too, where there is a key to seal it with.
 */
export class HookKeys {
  readonly shelf: TaskShelf<StoredHook>;

  constructor(private readonly parts: KeyParts) {
    this.shelf = taskShelf(parts, 'hooks', storedSchema);
    parts.events.on('task-removed', (taskId) => parts.secrets.set(secretOf(taskId), null));
    this.#endOutdatedTokens();
  }

  /** Undefined where only its hash is kept, or while it is locked. */
  tokenOf(taskId: string): string | undefined {
    const token = this.parts.secrets.get(secretOf(taskId));
    return token && hashOf(token) === this.shelf.get(taskId)?.tokenHash ? token : undefined;
  }

  /** Waits for a keychain that is being asked, as just after a start. No sender can make it ask. */
  async whenUnlocked(): Promise<void> {
    const { secrets } = this.parts;
    if (secrets.status().keychain === 'asking') await secrets.settle();
  }

  whyUnsigned(taskId: string): Text {
    return hookProblems[this.parts.secrets.isLocked(secretOf(taskId)) ? 'locked' : 'unsigned'];
  }

  view(taskId: string): Hook | null {
    const stored = this.shelf.get(taskId);
    return stored ? this.#shown(taskId, stored) : null;
  }

  async make(
    taskId: string,
    { renew, events }: { renew?: boolean; events?: string[] },
  ): Promise<Hook & { token: string | null }> {
    const { secrets } = this.parts;
    this.#urlOf(taskId);
    const canSeal = await secrets.prepare();
    const before = this.shelf.get(taskId);
    const token = before && !renew ? null : `belfry_hook_${newSecret()}`;
    const stored: StoredHook = {
      tokenHash: token ? hashOf(token) : (before?.tokenHash ?? ''),
      events: [...new Set(events ?? before?.events)],
      lastDelivery: before?.lastDelivery ?? null,
    };
    if (token) {
      secrets.set(secretOf(taskId), canSeal ? token : null);
      this.parts.tokens.noteHookHash(taskId, stored.tokenHash);
      this.parts.notices.clear(restoredNoticeId(taskId));
    }
    this.shelf.put(taskId, stored);
    this.parts.events.touch('tasks');
    return { ...this.#shown(taskId, stored), token: token ?? this.tokenOf(taskId) ?? null };
  }

  remove(taskId: string): void {
    if (!this.shelf.get(taskId)) throw new Refusal('not-found', hookProblems.none, 'id');
    this.parts.tokens.noteHookHash(taskId, null);
    this.shelf.delete(taskId);
    this.parts.secrets.set(secretOf(taskId), null);
    this.parts.events.touch('tasks');
  }

  /** A restored ledger may hold a token that has since been renewed or removed. */
  #endOutdatedTokens(): void {
    const { tokens, tasks, notices } = this.parts;
    for (const [taskId, tokenHash] of Object.entries(tokens.hookHashes)) {
      const [task, stored] = [tasks.get(taskId), this.shelf.get(taskId)];
      if (!task || !stored || stored.tokenHash === tokenHash) continue;
      if (tokenHash === null) {
        this.shelf.delete(taskId);
        continue;
      }
      const [title, body] = [hookWords.restoredTitle(task.name), hookWords.restored];
      notices.raise({ id: restoredNoticeId(taskId), kind: 'storage', title, body, taskId });
      this.shelf.put(taskId, { ...stored, tokenHash });
    }
  }

  #shown(taskId: string, { events, lastDelivery }: StoredHook): Hook {
    const whyUnsigned = this.tokenOf(taskId) ? null : this.whyUnsigned(taskId);
    return { url: this.#urlOf(taskId), events, whyUnsigned, lastDelivery };
  }

  #urlOf(taskId: string): string {
    const origin = webAddress(this.parts);
    if (origin === null) throw new Refusal('unavailable', hookProblems.noAddress);
    return `${origin}${HOOK_PATH}/${encodeURIComponent(taskId)}`;
  }
}
