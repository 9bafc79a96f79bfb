import * as z from 'zod';
import type { Channel } from '../../../../shared/channel';
import { isLanding } from '../../../../shared/landing';
import type { SendStatus } from '../../../../shared/run';
import { HOUR, MINUTE, SECOND } from '../../../../shared/time';
import type { JobQueue } from '../../jobs/queue';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import { keyOf, readEndpoint } from './endpoints';
import { channelMessages, sendProblems } from './messages';
import { outcomeMessage } from './outcome';
import type { SendFailure } from './send';

/** Nearly a day in all, so that a night without a network loses nothing. */
const RETRY_WAITS = [
  ...[2, 15].map((seconds) => seconds * SECOND),
  ...[1, 5, 15].map((minutes) => minutes * MINUTE),
  ...[1, 3, 6, 12].map((hours) => hours * HOUR),
];

const letterSchema = z.object({ runId: z.string(), channelId: z.string() });
type Letter = z.output<typeof letterSchema>;
const SEND = { name: 'send-outcome', schema: letterSchema };

export interface ChannelParts extends Pick<Stores, 'ledger' | 'settings' | 'secrets' | 'notices'> {
  jobs: JobQueue;
}

export const sendNoticeId = (channelId: string): string => `send-failed:${channelId}`;

/** When to try again after the `attempts`th failure. Null: never. */
export function nextAttemptAt(failure: SendFailure, attempts: number, now: number): number | null {
  const wait = RETRY_WAITS[attempts - 1];
  if (failure.final || wait === undefined) return null;
  return now + Math.max(wait, Math.min(failure.retryAfterMs, HOUR));
}

/** Outcomes on their way to channels. Each goes at least once; a channel takes one at a time. */
export class Outbox {
  constructor(private readonly parts: ChannelParts) {
    parts.secrets.on('change', () => parts.jobs.tick());
    parts.jobs.define(SEND, {
      isReady(key) {
        const [runId = '', ...channel] = key.split(' ');
        return (
          !parts.secrets.isLocked(keyOf(channel.join(' '))) &&
          !isLanding(parts.ledger.runs.get(runId))
        );
      },
      work: async (letter, { number, signal }) => {
        const failure = await this.#send(letter, signal);
        const retryAt = failure && nextAttemptAt(failure, number, Date.now());
        return { retryAt, record: () => this.#record(letter, number, failure, retryAt) };
      },
    });
  }

  /** Call it inside the transaction that ends the run. */
  add(runId: string, channels: Channel[]): void {
    const { ledger, jobs } = this.parts;
    const sends: SendStatus[] = [];
    for (const { id: channelId, name: channelName } of channels) {
      jobs.add(SEND, { key: `${runId} ${channelId}`, data: { runId, channelId }, lane: channelId });
      sends.push({ channelId, channelName, state: 'pending', attempts: 0, error: null });
    }
    ledger.runs.update(runId, { sends });
  }

  async #send({ runId, channelId }: Letter, signal: AbortSignal): Promise<SendFailure | null> {
    const { ledger, settings, secrets } = this.parts;
    const run = ledger.runs.get(runId);
    // Deleted along with its task.
    if (!run) return null;
    const message = outcomeMessage(
      { ...run, ...ledger.runs.text(runId) },
      currentLanguage(this.parts),
    );
    const channel = settings.current.channels.find(({ id }) => id === channelId);
    const endpoint = readEndpoint(secrets, channelId);
    if (!channel || !endpoint) {
      const problem = channel ? sendProblems.noAddress : sendProblems.channelRemoved;
      return { problem, final: true, retryAfterMs: 0 };
    }
    const { send } = await import('./send');
    return send(channel.kind, endpoint, message, signal);
  }

  #record(
    { runId, channelId }: Letter,
    attempts: number,
    failure: SendFailure | null,
    retryAt: number | null,
  ): void {
    const { ledger, settings, notices } = this.parts;
    const run = ledger.runs.get(runId);
    if (!run) return;
    const status: Partial<SendStatus> = {
      state: !failure ? 'sent' : retryAt === null ? 'failed' : 'pending',
      attempts,
      error: failure?.problem[currentLanguage(this.parts)] ?? null,
    };
    ledger.runs.update(runId, {
      sends: run.sends.map((send) =>
        send.channelId === channelId ? { ...send, ...status } : send,
      ),
    });

    const id = sendNoticeId(channelId);
    const channel = settings.current.channels.find((each) => each.id === channelId);
    if (!failure) notices.clear(id);
    else if (retryAt === null && channel) {
      const title = channelMessages.gaveUp(channel.name);
      notices.raise({ id, kind: 'send-failed', title, body: failure.problem, taskId: run.taskId });
    }
  }
}
