import * as z from 'zod';
import { noticeSchema, type Notice } from '../../../shared/notice';
import type { Text } from '../../../shared/text';
import { toIso } from '../../../shared/time';
import type { Events } from './events';
import type { Ledger } from './ledger';
import type { Log } from './log';
import type { Shelf } from './shelf';

const entrySchema = z.object({
  notice: noticeSchema,
  dismissed: z.boolean(),
  /** The desktop has shown its notification. */
  announced: z.boolean().default(true),
});
type Entry = z.output<typeof entrySchema>;

const MOST_KEPT = 200;

/** How a store tells the user what it had to do to a file. */
export type Tell = (title: Text, body: Text) => void;

/** Tells the user of something once. A notice shows even when the disk cannot store it. */
export class Notices {
  readonly #shelf: Shelf<Entry>;
  readonly #entries: Map<string, Entry>;

  constructor(
    ledger: Ledger,
    private readonly events: Events,
    private readonly log: Log,
  ) {
    this.#shelf = ledger.shelf('notices', entrySchema);
    const stored = this.#shelf
      .entries()
      .sort(([, a], [, b]) => a.notice.raisedAt.localeCompare(b.notice.raisedAt));
    this.#entries = new Map(stored);
  }

  /** Those not yet dismissed, newest first. */
  all(): Notice[] {
    return [...this.#entries.values()]
      .flatMap(({ notice, dismissed }) => (dismissed ? [] : [notice]))
      .reverse();
  }

  /** Does nothing if this id has been raised, dismissed or not, and not cleared since. */
  raise(given: Omit<Notice, 'raisedAt' | 'taskId'> & { taskId?: string | null }): void {
    if (this.#entries.has(given.id)) return;
    const notice = { ...given, taskId: given.taskId ?? null, raisedAt: toIso(Date.now()) };
    this.#set(notice.id, { notice, dismissed: false, announced: false });
    const [oldest] = this.#entries.keys();
    if (oldest && this.#entries.size > MOST_KEPT) this.#set(oldest, null);
    this.events.emit('notice', notice);
  }

  unannounced(): Notice[] {
    return this.all().filter(({ id }) => !this.#entries.get(id)?.announced);
  }

  markAnnounced(id: string): void {
    const entry = this.#entries.get(id);
    if (entry && !entry.announced) this.#set(id, { ...entry, announced: true });
  }

  /** The user has seen it. */
  dismiss(id: string): void {
    const entry = this.#entries.get(id);
    if (entry && !entry.dismissed) this.#set(id, { ...entry, dismissed: true });
  }

  /** Its cause is gone, so it disappears and may be raised again. */
  clear(id: string): void {
    if (this.#entries.has(id)) this.#set(id, null);
  }

  clearStartingWith(prefix: string): void {
    for (const id of this.#entries.keys()) if (id.startsWith(prefix)) this.#set(id, null);
  }

  clearOfTask(taskId: string): void {
    for (const [id, { notice }] of this.#entries) if (notice.taskId === taskId) this.#set(id, null);
  }

  #set(id: string, entry: Entry | null): void {
    if (entry) this.#entries.set(id, entry);
    else this.#entries.delete(id);
    this.events.touch('overview');
    try {
      if (entry) this.#shelf.put(id, entry);
      else this.#shelf.delete(id);
    } catch (error) {
      this.log.told('storing a notice', error);
    }
  }
}
