import { randomUUID } from 'node:crypto';
import type { Channel } from '../../../../shared/channel';
import type { InputOf } from '../../../../shared/commands';
import { invalid, Refusal } from '../../../../shared/refusal';
import type { Task } from '../../../../shared/task';
import type { RunContext, RunExtension } from '../../runs/extension';
import { currentLanguage } from '../../store/language';
import { editedEndpoint, isWhole, keyOf, readEndpoint, writeEndpoint } from './endpoints';
import { channelMessages, sendProblems } from './messages';
import { Outbox, sendNoticeId, type ChannelParts } from './outbox';
import { isWorthSending } from './outcome';

/** Keeps the user's channels, and sends a run's outcome to those that its task names. */
export class Channels implements RunExtension {
  readonly #outbox: Outbox;

  constructor(private readonly parts: ChannelParts) {
    this.#outbox = new Outbox(parts);
  }

  appliesTo(task: Task): boolean {
    return task.channels.length > 0;
  }

  ended({ run, task }: RunContext): void {
    const chosen = this.#all.filter(({ id }) => task.channels.includes(id));
    if (isWorthSending(run)) this.#outbox.add(run.id, chosen);
  }

  require(id: string): Channel {
    const channel = this.#all.find((each) => each.id === id);
    if (!channel) throw new Refusal('not-found', channelMessages.notFound, 'id');
    return channel;
  }

  async save(input: InputOf<'channels.save'>): Promise<Channel> {
    const { id, name, kind, url, secret } = input;
    const { settings, secrets, notices } = this.parts;
    const isTyped = Boolean(url?.trim()) || secret !== undefined;
    // What is left out stays as it is, so it has to be readable.
    if (id !== undefined && isTyped && !isWhole(kind, input)) await secrets.require(keyOf(id));
    if (isTyped) await secrets.prepare();

    const before = id === undefined ? undefined : this.require(id);
    const channel = { id: id ?? randomUUID(), name, kind };
    if (this.#all.some((other) => other !== before && other.name === name))
      throw invalid('name', channelMessages.nameTaken);
    // One service must not be handed the key that was meant for another.
    const stored = before?.kind === kind ? readEndpoint(secrets, channel.id) : null;
    if (isTyped || before?.kind !== kind)
      writeEndpoint(secrets, channel.id, editedEndpoint(kind, { url, secret }, stored));
    settings.update({
      channels: before
        ? this.#all.with(this.#all.indexOf(before), channel)
        : [...this.#all, channel],
    });
    notices.clear(sendNoticeId(channel.id));
    return channel;
  }

  remove({ id }: Channel): void {
    const { settings, secrets, notices } = this.parts;
    writeEndpoint(secrets, id, null);
    settings.update({ channels: this.#all.filter((each) => each.id !== id) });
    notices.clear(sendNoticeId(id));
  }

  async sendTest({ id, kind }: Channel): Promise<void> {
    await this.parts.secrets.require(keyOf(id));
    const endpoint = readEndpoint(this.parts.secrets, id);
    if (!endpoint) throw new Refusal('unavailable', sendProblems.noAddress);
    const { send } = await import('./send');
    const language = currentLanguage(this.parts);
    const failure = await send(kind, endpoint, {
      id: randomUUID(),
      title: channelMessages.testTitle[language],
      body: channelMessages.testBody[language],
      run: null,
    });
    if (failure) throw new Refusal('unavailable', failure.problem);
  }

  get #all(): Channel[] {
    return this.parts.settings.current.channels;
  }
}
