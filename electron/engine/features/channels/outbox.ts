import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Channel } from '../../../../shared/channel';
import type { SendStatus } from '../../../../shared/run';
import { HOUR, MINUTE, SECOND } from '../../../../shared/time';
import { currentLanguage } from '../../store/language';
import type { Shelf } from '../../store/shelf';
import type { Stores } from '../../store/stores';
import { readEndpoint } from './endpoints';
import { channelMessages, sendProblems } from './messages';
import { outcomeMessage } from './outcome';
import type { SendFailure } from './send';

/** Nearly a day in all, so that a night without a network loses nothing. */
const RETRY_WAITS = [
  ...[2, 15].map((seconds) => seconds * SECOND),
  ...[1, 5, 15].map((minutes) => minutes * MINUTE),
  ...[1, 3, 6, 12].map((hours) => hours * HOUR),
];
/** Timers stand still while the machine sleeps, so a long wait is taken in parts. */
const LONGEST_TIMER = 5 * MINUTE;

const letterSchema = z.object({
  runId: z.string(),
  channelId: z.string(),
  attempts: z.number(),
  dueAt: z.number(),
});
type Letter = z.output<typeof letterSchema>;

const keyOf = ({ runId, channelId }: Letter): string => `${runId} ${channelId}`;
export const sendNoticeId = (channelId: string): string => `send-failed:${channelId}`;

/** When to try again after the `attempts`th failure. Null: never. */
export function nextAttemptAt(failure: SendFailure, attempts: number, now: number): number | null {
  const wait = RETRY_WAITS[attempts - 1];
  if (failure.final || wait === undefined) return null;
  return now + Math.max(wait, Math.min(failure.retryAfterMs, HOUR));
}

/** Outcomes on their way to channels. Each goes at least once; a channel takes one at a time. */
export class Outbox {
  readonly #letters: Shelf<Letter>;
  readonly #busyChannels = new Set<string>();
  readonly #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly stores: Stores) {
    this.#letters = stores.ledger.shelf('outbox', letterSchema);
    this.#dispatchIn(0);
  }

  /** Call it inside the transaction that ends the run. */
  add(runId: string, channels: Channel[]): void {
    const { ledger } = this.stores;
    const sends: SendStatus[] = [];
    for (const { id: channelId, name: channelName } of channels) {
      const letter = { runId, channelId, attempts: 0, dueAt: Date.now() };
      this.#letters.put(keyOf(letter), letter);
      sends.push({ channelId, channelName, state: 'pending', attempts: 0, error: null });
    }
    ledger.runs.update(runId, { sends });
    ledger.afterCommit(() => this.#dispatchIn(0));
  }

  close(): void {
    this.#closing.abort();
    clearTimeout(this.#timer);
  }

  #dispatchIn(wait: number): void {
    clearTimeout(this.#timer);
    if (this.#closing.signal.aborted) return;
    const dispatch = (): void => {
      try {
        this.#dispatch();
      } catch (error) {
        this.stores.log.error('reading the outbox', error);
      }
    };
    this.#timer = setTimeout(dispatch, Math.min(wait, LONGEST_TIMER)).unref();
  }

  #dispatch(): void {
    const now = Date.now();
    const waiting = this.#letters
      .values()
      .filter(({ channelId }) => !this.#busyChannels.has(channelId))
      .sort((a, b) => a.dueAt - b.dueAt);
    const due = waiting.filter(({ dueAt }) => dueAt <= now);
    for (const [channelId, letters] of Map.groupBy(due, (letter) => letter.channelId)) {
      void this.#deliver(channelId, letters);
    }
    const next = waiting[due.length];
    if (next) this.#dispatchIn(next.dueAt - now);
  }

  async #deliver(channelId: string, letters: Letter[]): Promise<void> {
    this.#busyChannels.add(channelId);
    try {
      for (const letter of letters) {
        const failure = await this.#attempt(letter);
        if (this.#closing.signal.aborted) return;
        this.stores.ledger.transaction(() => this.#record(letter, failure));
      }
    } catch (error) {
      // Most likely the disk is full. The channel stays busy, or it would get the same one again.
      this.stores.log.error('sending an outcome', error);
      await sleep(HOUR, undefined, { ref: false });
    }
    this.#busyChannels.delete(channelId);
    this.#dispatchIn(0);
  }

  async #attempt({ runId, channelId }: Letter): Promise<SendFailure | null> {
    const { ledger, settings, secrets } = this.stores;
    const run = ledger.runs.get(runId);
    // Deleted along with its task.
    if (!run) return null;
    const message = outcomeMessage(
      { ...run, ...ledger.runs.text(runId) },
      currentLanguage(this.stores),
    );
    const channel = settings.current.channels.find(({ id }) => id === channelId);
    const endpoint = readEndpoint(secrets, channelId);
    if (!channel || !endpoint) {
      const problem = channel ? sendProblems.noAddress : sendProblems.channelRemoved;
      return { problem, final: true, retryAfterMs: 0 };
    }
    const { send } = await import('./send');
    return send(channel.kind, endpoint, message, this.#closing.signal);
  }

  #record(letter: Letter, failure: SendFailure | null): void {
    const { ledger, settings, notices } = this.stores;
    const { runId, channelId } = letter;
    const attempts = letter.attempts + 1;
    const dueAt = failure && nextAttemptAt(failure, attempts, Date.now());
    if (dueAt === null) this.#letters.delete(keyOf(letter));
    else this.#letters.put(keyOf(letter), { ...letter, attempts, dueAt });

    const run = ledger.runs.get(runId);
    if (!run) return;
    const status: Partial<SendStatus> = {
      state: !failure ? 'sent' : dueAt === null ? 'failed' : 'pending',
      attempts,
      error: failure?.problem[currentLanguage(this.stores)] ?? null,
    };
    ledger.runs.update(runId, {
      sends: run.sends.map((send) =>
        send.channelId === channelId ? { ...send, ...status } : send,
      ),
    });

    const id = sendNoticeId(channelId);
    const channel = settings.current.channels.find((each) => each.id === channelId);
    if (!failure) notices.clear(id);
    else if (dueAt === null && channel) {
      const title = channelMessages.gaveUp(channel.name);
      notices.raise({ id, kind: 'send-failed', title, body: failure.problem, taskId: run.taskId });
    }
  }
}
