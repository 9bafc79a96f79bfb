import type { Channel } from '../../../../shared/channel';
import { isLanding } from '../../../../shared/landing';
import type { SendStatus } from '../../../../shared/run';
import { DAY, HOUR, MINUTE, SECOND } from '../../../../shared/time';
import type { Attempt, Verdict } from '../../jobs/job';
import type { JobQueue } from '../../jobs/queue';
import type { Stores } from '../../store/stores';
import { compose, waitsForHost, type ComposeParts } from './compose';
import type { Conditions } from './conditions';
import type { Courier } from './courier';
import { keyOf } from './endpoints';
import { keyOfLetter, letterSchema, type Letter } from './letter';
import { sendProblems } from './messages';
import type { SendFailure } from './services/service';

/** Nearly a day in all, so that a night without a network loses nothing. */
const RETRY_WAITS = [
  ...[2, 15].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15].map((minutes) => minutes * MINUTE),
  ...[1, 3, 6, 12].map((hours) => hours * HOUR),
];
/** What a mended channel is sent of all that was given up. */
const GIVEN_UP = { keptMs: 7 * DAY, most: 50 };

const SEND = { name: 'send-outcome', schema: letterSchema };

export interface OutboxParts extends ComposeParts, Pick<Stores, 'secrets'> {
  jobs: JobQueue;
}

/** When to try again after the `attempts`th failure. Null: never. */
export function nextAttemptAt(failure: SendFailure, attempts: number, now: number): number | null {
  const wait = RETRY_WAITS[attempts - 1];
  if (failure.final || wait === undefined) return null;
  return now + Math.max(wait, Math.min(failure.retryAfterMs, HOUR));
}

/** Letters on their way to channels. Each goes at least once; a channel takes one at a time. */
export class Outbox {
  /** By channel. Each ends what is under way to an address that is no longer wanted. */
  readonly #underWay = new Map<string, AbortController>();

  constructor(
    private readonly parts: OutboxParts,
    private readonly conditions: Conditions,
    private readonly courier: Courier,
    /** Hears of a letter that had nothing left to say. */
    private readonly onDropped: (letter: Letter) => void,
  ) {
    const { secrets, jobs } = parts;
    secrets.on('change', () => jobs.tick());
    jobs.define(SEND, {
      isReady: (key) => this.#isReady(jobs.get(SEND, key)),
      work: (letter, attempt) => this.#work(letter, attempt),
    });
  }

  /** Joins the current transaction. */
  post(letter: Letter): void {
    this.parts.jobs.add(SEND, { key: keyOfLetter(letter), data: letter, lane: letter.channelId });
  }

  pending(channelId: string): Letter[] {
    return this.parts.jobs.all(SEND).filter((letter) => letter.channelId === channelId);
  }

  /** For a new address: the old one is let go, and all that has not arrived goes now. */
  startOver(channelId: string): void {
    this.#underWay.get(channelId)?.abort();
    this.conditions.update(channelId, { rest: null, partsSent: {} });
    this.resume(channelId);
  }

  /** For a channel that works again: all that has not arrived goes now. */
  resume(channelId: string): void {
    this.conditions.clearFailure(channelId);
    const owed = this.conditions.of(channelId).givenUp;
    this.parts.ledger.transaction(() => {
      for (const { letter } of owed.filter(({ at }) => Date.now() - at < GIVEN_UP.keptMs)) {
        this.post(letter);
        this.#show(letter, { state: 'pending' });
      }
    });
    if (owed.length > 0) this.conditions.update(channelId, { givenUp: [] });
    this.#hurry(channelId);
  }

  /** For a channel that is removed. */
  settle(channelId: string): void {
    this.#underWay.get(channelId)?.abort();
    this.parts.ledger.transaction(() => {
      for (const letter of this.pending(channelId)) {
        this.parts.jobs.remove(SEND, keyOfLetter(letter));
        this.#showRemoved(letter);
      }
    });
    this.conditions.forget(channelId);
  }

  #hurry(channelId: string): void {
    // The queue reports a fault.
    for (const letter of this.pending(channelId))
      this.parts.jobs.finish(SEND, keyOfLetter(letter)).catch(() => {});
  }

  #isReady(letter: Letter | undefined): boolean {
    const { secrets, ledger, openRuns } = this.parts;
    if (!letter || secrets.isLocked(keyOf(letter.channelId))) return false;
    if (letter.about === 'outcome') return !isLanding(ledger.runs.get(letter.runId));
    // While DSH is away, nobody knows whether the request still stands.
    const asking = letter.about === 'request' && openRuns.get(letter.runId);
    return !asking || !waitsForHost(asking.run);
  }

  async #work(letter: Letter, attempt: Attempt): Promise<Verdict> {
    const { channelId } = letter;
    const channel = this.parts.settings.current.channels.find(({ id }) => id === channelId);
    if (!channel) return { record: () => this.#showRemoved(letter) };
    const message = compose(this.parts, letter);
    if (!message) return { record: () => this.onDropped(letter) };

    const interruption = new AbortController();
    this.#underWay.set(channelId, interruption);
    try {
      const signal = AbortSignal.any([attempt.signal, interruption.signal]);
      const failure = await this.courier.deliver(channel, message, signal);
      signal.throwIfAborted();
      return failure
        ? this.#failed(channel, letter, attempt, failure)
        : this.#sent(letter, attempt);
    } catch (error) {
      if (!interruption.signal.aborted) throw error;
      // To the new address, or to find that there is none.
      return await this.#work(letter, attempt);
    } finally {
      this.#underWay.delete(channelId);
    }
  }

  #sent(letter: Letter, { number }: Attempt): Verdict {
    const wasFailing = this.conditions.of(letter.channelId).failure !== null;
    this.conditions.clearFailure(letter.channelId);
    if (wasFailing) this.#hurry(letter.channelId);
    return {
      record: () =>
        this.#show(letter, { state: 'sent', attempts: number, error: null, errorText: undefined }),
    };
  }

  #failed(channel: Channel, letter: Letter, { number }: Attempt, failure: SendFailure): Verdict {
    const { id } = channel;
    const retryAt = nextAttemptAt(failure, number, Date.now());
    this.conditions.noteFailure(id, failure.problem);
    if (retryAt === null) {
      const givenUp = [...this.conditions.of(id).givenUp, { at: Date.now(), letter }];
      this.conditions.update(id, { givenUp: givenUp.slice(-GIVEN_UP.most) });
    }
    // A rest that the service has asked for may be long, and the next attempt as late.
    this.conditions.tellOfFailure(channel, retryAt === null || failure.retryAfterMs > MINUTE);
    const why = { error: failure.problem.en, errorText: failure.problem };
    const state = retryAt === null ? 'failed' : 'pending';
    return { retryAt, record: () => this.#show(letter, { state, attempts: number, ...why }) };
  }

  #showRemoved(letter: Letter): void {
    const errorText = sendProblems.channelRemoved;
    this.#show(letter, { state: 'failed', error: errorText.en, errorText });
  }

  /** A run's record shows how the sends of its outcome stand. */
  #show(letter: Letter, status: Partial<SendStatus>): void {
    const { runs } = this.parts.ledger;
    const run = letter.about === 'outcome' && runs.get(letter.runId);
    if (!run) return;
    runs.update(run.id, {
      sends: run.sends.map((send) =>
        send.channelId === letter.channelId ? { ...send, ...status } : send,
      ),
    });
  }
}
