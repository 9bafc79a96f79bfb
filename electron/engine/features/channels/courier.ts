// Takes one message to one channel: in parts, in order, and no faster than the service allows.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel } from '../../../../shared/channel';
import { HOUR, SECOND } from '../../../../shared/time';
import { idFrom } from '../../runs/ids';
import type { Stores } from '../../store/stores';
import type { Conditions } from './conditions';
import { readEndpoint, senderOf } from './endpoints';
import type { Message } from './message';
import { sendProblems } from './messages';
import { waitBeforeSending, withSend } from './pace';
import { proxyFor, type ProxySources } from './proxy';
import { SERVICES } from './services';
import { failed, type Part, type SendFailure, type Service, type Way } from './services/service';

const MOST_HALF_SENT = 100;

export type CourierParts = Pick<Stores, 'secrets' | 'settings'> & ProxySources;

export class Courier {
  constructor(
    private readonly parts: CourierParts,
    private readonly conditions: Conditions,
  ) {}

  /** Null if all of it went. Another call goes on with the part that did not. Rejects if aborted. */
  async deliver(
    channel: Channel,
    message: Message,
    signal: AbortSignal,
  ): Promise<SendFailure | null> {
    const { id, kind } = channel;
    const endpoint = readEndpoint(this.parts.secrets, id);
    if (!endpoint) return failed(sendProblems.noAddress, true);
    const proxy = await proxyFor(new URL(endpoint.url), this.parts);
    if (proxy === 'unusable') return failed(sendProblems.badProxy);
    const service = await SERVICES[kind]();
    const parts = service.divide(message);
    // Other words divide in other places, so they start again.
    const digest = idFrom(
      kind,
      JSON.stringify([message.id, message.title, message.sections, message.link]),
    );
    const noteSent = (count: number): void => {
      const others = Object.entries(this.conditions.of(id).partsSent).filter(
        ([it]) => it !== digest,
      );
      const entries = count < parts.length ? [...others, [digest, count] as const] : others;
      this.conditions.update(id, { partsSent: Object.fromEntries(entries.slice(-MOST_HALF_SENT)) });
    };

    for (const [index, part] of parts.entries()) {
      if (index < (this.conditions.of(id).partsSent[digest] ?? 0)) continue;
      const failure = await this.#sendPaced(channel, service, part, { endpoint, proxy, signal });
      if (failure) return failure;
      if (parts.length > 1) noteSent(index + 1);
    }
    return null;
  }

  /** How long a send would have to wait now. */
  async delayOf(channel: Channel): Promise<number> {
    return this.#delay(channel, await SERVICES[channel.kind]());
  }

  #delay(channel: Channel, { limits }: Service): number {
    const all = this.#sharingLimits(channel).map(({ id }) => this.conditions.of(id));
    const now = Date.now();
    const sentAt = all.flatMap((each) => each.sentAt).sort((a, b) => a - b);
    const restsLeft = all.map(({ rest }) =>
      rest && now >= rest.from ? rest.from + rest.forMs - now : 0,
    );
    return Math.max(waitBeforeSending(limits, sentAt, now), ...restsLeft);
  }

  /** The channel, and all others that its service takes for the same sender. */
  #sharingLimits(channel: Channel): Channel[] {
    const { secrets, settings } = this.parts;
    const sender = ({ id, kind }: Channel): string => {
      const endpoint = readEndpoint(secrets, id);
      return endpoint ? senderOf(kind, endpoint) : id;
    };
    const own = sender(channel);
    return settings.current.channels.filter((it) => it.kind === channel.kind && sender(it) === own);
  }

  async #sendPaced(
    channel: Channel,
    service: Service,
    part: Part,
    way: Way,
  ): Promise<SendFailure | null> {
    const { id } = channel;
    const { limits } = service;
    const { signal } = way;
    // In steps, since a timer does not notice a sleep of the computer.
    for (let delay; (delay = this.#delay(channel, service)) > 0;)
      await sleep(Math.min(delay, 30 * SECOND), null, { signal });
    signal.throwIfAborted();

    // It counts from now if Belfry is killed, and otherwise from its end, by when it has arrived.
    const began = Date.now();
    const stamp = (earlier: number[]): void => {
      if (limits.length > 0)
        this.conditions.update(id, { sentAt: withSend(limits, earlier, Date.now()) });
    };
    stamp(this.conditions.of(id).sentAt);
    const failure = await service.send(part, way);
    signal.throwIfAborted();
    const { sentAt } = this.conditions.of(id);
    stamp(
      sentAt.toSpliced(
        sentAt.findLastIndex((at) => at >= began),
        1,
      ),
    );
    if (failure?.retryAfterMs)
      this.conditions.update(id, {
        rest: { from: Date.now(), forMs: Math.min(failure.retryAfterMs, HOUR) },
      });
    return failure;
  }
}
