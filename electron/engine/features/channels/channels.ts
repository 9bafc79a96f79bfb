import { randomUUID } from 'node:crypto';
import {
  channelSchema,
  ENDPOINT_FIELDS,
  type Channel,
  type ChannelStatus,
} from '../../../../shared/channel';
import type { InputOf } from '../../../../shared/commands';
import { invalid, Refusal } from '../../../../shared/refusal';
import type { SendStatus } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import { SECOND, toIso } from '../../../../shared/time';
import type { RunContext, RunExtension } from '../../runs/extension';
import { currentLanguage } from '../../store/language';
import { webLink } from '../../store/web-link';
import { hearsOfOutcome, serves } from './audience';
import { Conditions } from './conditions';
import { Courier, type CourierParts } from './courier';
import { editedEndpoint, isTyped, isWhole, keyOf, readEndpoint, writeEndpoint } from './endpoints';
import { Happenings, type HappeningParts } from './happenings';
import { sectionsOf, type Message } from './message';
import { channelMessages, sendProblems } from './messages';
import { Outbox, type OutboxParts } from './outbox';

/** How long a test waits for its turn. */
const TEST_PATIENCE_MS = 5 * SECOND;

export type ChannelParts = OutboxParts & CourierParts & HappeningParts;

/** Keeps the user's channels, and tells each what it is to hear. */
export class Channels implements RunExtension {
  readonly #conditions: Conditions;
  readonly #courier: Courier;
  readonly #outbox: Outbox;

  constructor(private readonly parts: ChannelParts) {
    this.#conditions = new Conditions(parts);
    this.#courier = new Courier(parts, this.#conditions);
    this.#outbox = new Outbox(parts, this.#conditions, this.#courier, (letter) =>
      happenings.untell(letter),
    );
    const happenings: Happenings = new Happenings(parts, (letter) => this.#outbox.post(letter));
  }

  appliesTo(task: Task): boolean {
    return this.#all.some((channel) => serves(channel, task));
  }

  ended({ run, task }: RunContext): void {
    const sends: SendStatus[] = [];
    for (const { id, name } of this.#all.filter((each) => hearsOfOutcome(each, run, task))) {
      this.#outbox.post({ about: 'outcome', runId: run.id, channelId: id });
      sends.push({ channelId: id, channelName: name, state: 'pending', attempts: 0, error: null });
    }
    if (sends.length > 0) this.parts.ledger.runs.update(run.id, { sends });
  }

  list(): ChannelStatus[] {
    return this.#all.map((channel) => {
      const { failure } = this.#conditions.of(channel.id);
      return {
        ...channel,
        pending: this.#outbox.pending(channel.id).length,
        failure: failure && { ...failure, since: toIso(failure.since) },
      };
    });
  }

  require(id: string): Channel {
    const channel = this.#all.find((each) => each.id === id);
    if (!channel) throw new Refusal('not-found', channelMessages.notFound, 'id');
    return channel;
  }

  async save(input: InputOf<'channels.save'>): Promise<Channel> {
    const { id, name, kind } = input;
    const { settings, secrets } = this.parts;
    const hasTyped = ENDPOINT_FIELDS.some((field) => isTyped(input, field));
    // What is left out stays as it is, so it has to be readable.
    if (id !== undefined && hasTyped && !isWhole(kind, input)) await secrets.require(keyOf(id));
    if (hasTyped) await secrets.prepare();

    const before = id === undefined ? undefined : this.require(id);
    const { level = before?.level, allTasks = before?.allTasks } = input;
    const channel = channelSchema.parse({ id: id ?? randomUUID(), name, kind, level, allTasks });
    if (this.#all.some((other) => other !== before && other.name === name))
      throw invalid('name', channelMessages.nameTaken);
    // One service must not be handed the key that was meant for another.
    const stored = before?.kind === kind ? readEndpoint(secrets, channel.id) : null;
    const edited = hasTyped || before?.kind !== kind ? editedEndpoint(kind, input, stored) : null;
    if (edited) writeEndpoint(secrets, channel.id, edited);
    settings.update({
      channels: before
        ? this.#all.with(this.#all.indexOf(before), channel)
        : [...this.#all, channel],
    });
    // A program may send the same address with every new name.
    if (before && edited && JSON.stringify(edited) !== JSON.stringify(stored))
      this.#outbox.startOver(channel.id);
    return channel;
  }

  remove({ id }: Channel): void {
    const { settings, secrets } = this.parts;
    writeEndpoint(secrets, id, null);
    settings.update({ channels: this.#all.filter((each) => each.id !== id) });
    this.#outbox.settle(id);
  }

  async sendTest(channel: Channel): Promise<void> {
    await this.parts.secrets.require(keyOf(channel.id));
    const delay = await this.#courier.delayOf(channel);
    if (delay > TEST_PATIENCE_MS)
      throw new Refusal('unavailable', sendProblems.tooSoon(Math.ceil(delay / SECOND)));
    const language = currentLanguage(this.parts);
    const message: Message = {
      id: randomUUID(),
      event: 'test',
      language,
      title: channelMessages.testTitle[language],
      sections: sectionsOf('plain', channelMessages.testBody[language]),
      link: webLink(this.parts, { view: 'inbox' }),
      run: null,
    };
    const failure = await this.#courier.deliver(channel, message, new AbortController().signal);
    if (!failure) return this.#outbox.resume(channel.id);
    this.#conditions.noteFailure(channel.id, failure.problem);
    throw new Refusal('unavailable', failure.problem);
  }

  get #all(): Channel[] {
    return this.parts.settings.current.channels;
  }
}
