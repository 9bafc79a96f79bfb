import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { channelSchema } from '../../../shared/channel';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import { DAY } from '../../../shared/time';
import { idFrom } from '../runs/ids';
import type { Shelf } from '../store/shelf';
import type { Stores } from '../store/stores';

const receiptSchema = z.object({ at: z.number(), request: z.string(), value: z.unknown() });
const KEPT_MS = 7 * DAY;
/** The fields of a task or a run that hold an instruction, or what came of one. */
const WRITTEN = ['prompt', 'input', 'answer', 'excerpt', 'detail', 'text'];
const ERASED = '…';
/** Its input holds an address and a key, and a stored hash of those would confirm a guess at them. */
const SECRET_COMMAND = 'channels.save';
/** Doing these twice changes nothing, and a large receipt would slow every look at a shelf. */
const BULK_COMMANDS = ['import.apply', 'files.apply', 'export.files'];
const MOST_TASKS_KEPT = 50;

function isBulky(command: string, value: unknown): boolean {
  if (!BULK_COMMANDS.includes(command)) return false;
  const lists = Array.isArray(value) ? [value] : Object.values(value as object);
  return lists.some((list) => Array.isArray(list) && list.length > MOST_TASKS_KEPT);
}

/** Answers a repeated mutation with its first result, instead of doing it again. */
export class Receipts {
  readonly #shelf: Shelf<z.output<typeof receiptSchema>>;
  readonly #underWay = new Map<string, { request: string; value: Promise<unknown> }>();

  /** The hashes that are not stored. */
  readonly #secretRequests = new Map<string, string>();

  constructor(private readonly stores: Pick<Stores, 'ledger' | 'tasks' | 'events' | 'log'>) {
    this.#shelf = stores.ledger.shelf('receipts', receiptSchema);
    stores.events.on('tasks-saved', (ids) => {
      if (!ids.every((id) => stores.tasks.has(id))) this.#eraseDeleted();
    });
  }

  async once(
    requestId: string,
    command: [name: string, input: unknown],
    work: () => Promise<unknown>,
  ): Promise<unknown> {
    const exact = idFrom(JSON.stringify(command));
    const request = command[0] === SECRET_COMMAND ? SECRET_COMMAND : exact;
    const earlier = this.#underWay.get(requestId) ?? this.#shelf.get(requestId);
    const differs = (this.#secretRequests.get(requestId) ?? exact) !== exact;
    if (earlier && (earlier.request !== request || differs))
      throw new Refusal('conflict', refusals.requestReused, 'requestId');
    if (earlier) return earlier.value;

    if (request !== exact) this.#secretRequests.set(requestId, exact);
    const pending = work();
    this.#underWay.set(requestId, { request, value: pending });
    const value = await pending.finally(() => this.#underWay.delete(requestId));
    if (isBulky(command[0], value)) return value;
    try {
      this.#shelf.put(requestId, { at: Date.now(), request, value: this.#withoutDeleted(value) });
    } catch (error) {
      // The change has committed, and each handler is safe to repeat without its receipt.
      this.stores.log.error('storing a receipt', error);
    }
    return value;
  }

  prune(now: number): void {
    this.#shelf.deleteOlderThan(now - KEPT_MS);
    this.#eraseDeleted();
    // Version 0.1.0 stored the hash of every request.
    for (const [requestId, receipt] of this.#shelf.entries()) {
      if (receipt.request !== SECRET_COMMAND && channelSchema.safeParse(receipt.value).success)
        this.#shelf.put(requestId, { ...receipt, request: SECRET_COMMAND });
    }
  }

  /** The receipts themselves stay, or a repeated request would bring the task back. */
  #eraseDeleted(): void {
    this.stores.ledger.transaction(() => {
      for (const [requestId, receipt] of this.#shelf.entries()) {
        const value = this.#withoutDeleted(receipt.value);
        if (!isDeepStrictEqual(value, receipt.value))
          this.#shelf.put(requestId, { ...receipt, value });
      }
    });
  }

  #withoutDeleted(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#withoutDeleted(item));
    if (typeof value !== 'object' || value === null) return value;
    const { id, taskId = id } = value as { id?: unknown; taskId?: unknown };
    const isDeleted = typeof taskId === 'string' && !this.stores.tasks.has(taskId);
    const kept = ([field, part]: [string, unknown]): [string, unknown] => {
      if (isDeleted && ['check', 'verify', 'verification', 'landing'].includes(field))
        return [field, null];
      if (isDeleted && ['differences', 'notes'].includes(field)) return [field, []];
      if (isDeleted && field === 'detailText') return [field, null];
      if (isDeleted && WRITTEN.includes(field) && part) return [field, ERASED];
      return [field, this.#withoutDeleted(part)];
    };
    return Object.fromEntries(Object.entries(value).map(kept));
  }
}
