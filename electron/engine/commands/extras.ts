import { randomUUID } from 'node:crypto';
import type { Channel } from '../../../shared/channel';
import type { extraCommands } from '../../../shared/commands/extras';
import { invalid, Refusal } from '../../../shared/refusal';
import type { Review, Run, RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { editedEndpoint, readEndpoint, writeEndpoint } from '../features/channels/endpoints';
import { channelMessages, sendProblems } from '../features/channels/messages';
import { sendNoticeId } from '../features/channels/outbox';
import { currentLanguage } from '../store/language';
import { loadReviews } from '../features/worktree/extension';
import type { Reviews } from '../features/worktree/reviews';
import { reviewMessages } from '../features/messages';
import type { Services } from '../services';
import type { Handlers } from './handler';
import { requireRun, wholeRun } from '../tasks/records';
import { revised } from '../tasks/revisions';

export function extraHandlers(services: Services): Handlers<typeof extraCommands> {
  const { tasks, settings, secrets, notices } = services;

  function reviewedRun(id: string): RunSummary & { review: Review } {
    const run = requireRun(services, id);
    if (!run.review) throw new Refusal('not-found', reviewMessages.noWorktree, 'id');
    return { ...run, review: run.review };
  }

  async function decide(
    id: string,
    act: (reviews: Reviews, run: RunSummary) => Promise<void>,
  ): Promise<Run> {
    await act(await loadReviews(services), reviewedRun(id));
    return wholeRun(services, requireRun(services, id));
  }

  function channelWith(id: string): Channel {
    const channel = settings.current.channels.find((each) => each.id === id);
    if (!channel) throw new Refusal('not-found', channelMessages.notFound, 'id');
    return channel;
  }

  return {
    async 'review.diff'({ id }) {
      const run = reviewedRun(id);
      return (await loadReviews(services)).diff(run, run.review);
    },
    'review.accept': ({ id, patchHash }) =>
      decide(id, (reviews, run) => reviews.accept(run, patchHash)),
    'review.keep': ({ id }) => decide(id, (reviews, run) => reviews.keep(run)),
    'review.discard': ({ id }) => decide(id, (reviews, run) => reviews.discard(run)),

    'channels.save'({ id, name, kind, url, secret }) {
      const { channels } = settings.current;
      const before = id === undefined ? undefined : channelWith(id);
      const channel = { id: id ?? randomUUID(), name, kind };
      if (channels.some((other) => other !== before && other.name === name)) {
        throw invalid('name', channelMessages.nameTaken);
      }
      // One service must not be handed the key that was meant for another.
      const stored = before?.kind === kind ? readEndpoint(secrets, channel.id) : null;
      writeEndpoint(secrets, channel.id, editedEndpoint(kind, { url, secret }, stored));
      settings.update({
        channels: before
          ? channels.map((each) => (each === before ? channel : each))
          : [...channels, channel],
      });
      notices.clear(sendNoticeId(channel.id));
      return channel;
    },
    'channels.remove'({ id }) {
      const channel = channelWith(id);
      const others = (task: Task): string[] => task.channels.filter((each) => each !== id);
      const users = tasks.all().filter((task) => task.channels.includes(id));
      tasks.put(users.map((task) => revised(task, { channels: others(task) }, Date.now())));
      writeEndpoint(secrets, id, null);
      settings.update({ channels: settings.current.channels.filter((each) => each !== channel) });
      notices.clear(sendNoticeId(id));
      return null;
    },
    async 'channels.test'({ id }) {
      const { kind } = channelWith(id);
      const endpoint = readEndpoint(secrets, id);
      if (!endpoint) throw new Refusal('unavailable', sendProblems.noAddress);
      const { send } = await import('../features/channels/send');
      const failure = await send(kind, endpoint, {
        id: randomUUID(),
        title: channelMessages.testTitle[currentLanguage(services)],
        body: channelMessages.testBody[currentLanguage(services)],
        run: null,
      });
      if (failure) throw new Refusal('unavailable', failure.problem);
      return null;
    },
  };
}
