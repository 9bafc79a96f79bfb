// What is remembered of each channel between sends, and across restarts.
import * as z from 'zod';
import type { Channel } from '../../../../shared/channel';
import { textSchema } from '../../../../shared/schemas';
import type { Text } from '../../../../shared/text';
import { MINUTE } from '../../../../shared/time';
import { ifPossible } from '../../store/if-possible';
import type { Shelf } from '../../store/shelf';
import type { Stores } from '../../store/stores';
import { letterSchema } from './letter';
import { channelMessages } from './messages';

/** A laptop that wakes has its network by then. */
const TELL_AFTER_MS = MINUTE;

const conditionSchema = z.object({
  /** The times of the latest sends, for pacing. */
  sentAt: z.array(z.number()).default([]),
  /** The service has asked for a rest. */
  rest: z.object({ from: z.number(), forMs: z.number() }).nullable().default(null),
  failure: z.object({ since: z.number(), problem: textSchema }).nullable().default(null),
  /** How many parts of a divided message have gone, by a digest of the message. */
  partsSent: z.record(z.string(), z.number()).default({}),
  /** What was given up, and goes again once the channel is mended. */
  givenUp: z.array(z.object({ at: z.number(), letter: letterSchema })).default([]),
});
export type Condition = z.output<typeof conditionSchema>;

export const sendNoticeId = (channelId: string): string => `send-failed:${channelId}`;

/** Memory changes even if the disk refuses, or a full disk would have a message sent again. */
export class Conditions {
  readonly #shelf: Shelf<Condition>;
  readonly #known: Map<string, Condition>;

  constructor(private readonly stores: Pick<Stores, 'ledger' | 'notices' | 'events'>) {
    this.#shelf = stores.ledger.shelf('channels', conditionSchema);
    this.#known = new Map(this.#shelf.entries());
  }

  of(channelId: string): Condition {
    return this.#known.get(channelId) ?? conditionSchema.parse({});
  }

  update(channelId: string, change: Partial<Condition>): void {
    const condition = { ...this.of(channelId), ...change };
    this.#known.set(channelId, condition);
    ifPossible(() => this.#shelf.put(channelId, condition));
  }

  noteFailure(channelId: string, problem: Text): void {
    const since = this.of(channelId).failure?.since ?? Date.now();
    this.update(channelId, { failure: { since, problem } });
    this.stores.events.touch('tasks');
  }

  /** Puts its failure in the inbox, unless that may yet pass. */
  tellOfFailure({ id, name }: Channel, isFinal: boolean): void {
    const { failure } = this.of(id);
    if (!failure || (!isFinal && Math.abs(Date.now() - failure.since) < TELL_AFTER_MS)) return;
    const [title, body] = [channelMessages.failing(name), failure.problem];
    this.stores.notices.raise({ id: sendNoticeId(id), kind: 'send-failed', title, body });
  }

  clearFailure(channelId: string): void {
    this.stores.notices.clear(sendNoticeId(channelId));
    if (!this.of(channelId).failure) return;
    this.update(channelId, { failure: null });
    this.stores.events.touch('tasks');
  }

  forget(channelId: string): void {
    this.stores.notices.clear(sendNoticeId(channelId));
    this.#known.delete(channelId);
    this.#shelf.delete(channelId);
  }
}
