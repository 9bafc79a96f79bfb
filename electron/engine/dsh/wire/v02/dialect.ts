// DSH from 0.1.2 on: slash methods, a login cookie, and streams on one socket. No call gives the
// version, so wherever versions differ the newer way is tried first.
import * as z from 'zod';
import { onRefusal } from '../../host';
import type { Connection } from '../connection';
import type { Dialect, Listing, Watch, Watcher } from '../dialect';
import { readReply } from '../replies';
import { shareWhileUsed } from '../sharing';
import { watchJobs } from './jobs';
import { Logs } from './log';
import { deleteReminder, listReminders } from './reminders';
import { openRequestFeed } from './request-feed';
import { openStreams } from './streams';

const baselineSchema = z.object({ value: z.unknown() });

export async function openDialect02(connection: Connection): Promise<Dialect> {
  const streams = await openStreams(connection);
  const logs = new Logs(connection, streams);
  const leaseFeed = shareWhileUsed(() => openRequestFeed(connection, streams));
  const call = (method: string, args: object): Promise<unknown> =>
    connection.call(method, { args });

  const listings: Record<Listing, () => Promise<unknown>> = {
    workspaces: async () =>
      readReply(baselineSchema, await streams.peek('workspace/follow', {})).value,
    sessions: () => call('session/list', { _request: {} }),
    presets: () => call('agentPresets/list', {}),
    models: () => call('session/modelCatalog', {}),
    settings: () => call('settings/describe', {}),
  };
  // The socket opens a moment before a starting host has its services.
  await listings.workspaces();

  /** Any call that names an agent loads its session, and this one does nothing else. */
  const load = (agentId: string): Promise<unknown> => call('commands/list', { agentId });

  async function watch(sessionId: string, watcher: Watcher): Promise<Watch> {
    const { value: feed, release } = await leaseFeed();
    const closers = [feed.board.watch(sessionId, watcher), release];
    const close = (): void => closers.splice(0).forEach((each) => each());
    try {
      const log = await logs.follow({ sessionId }, watcher).catch(
        onRefusal('migration-required', async () => {
          await load(sessionId);
          return logs.follow({ sessionId }, watcher);
        }),
      );
      closers.push(() => log.close());
      const jobs = await watchJobs(streams, sessionId, (all) => feed.board.setJobs(sessionId, all));
      closers.push(() => jobs.close());
      return {
        newest: log.newest,
        loaded: false,
        requests: () => feed.board.requests(sessionId),
        jobs: () => feed.board.jobs(sessionId),
        answer: (request, verdict) => feed.answer(request, verdict),
        close,
      };
    } catch (error) {
      close();
      throw error;
    }
  }

  return {
    name: '0.2',
    logsSubagents: true,
    call: (name, request) => call(name, { request }),
    list: (listing) => listings[listing](),
    replaceSettings: (edit) => call('settings/replace', edit),
    runCommand: (agentId, line) =>
      call('commands/execute', { agentId, line, submittedAttachments: [] }).catch(
        onRefusal('arguments-invalid', () =>
          call('commands/execute', { agentId, line, images: [] }),
        ),
      ),
    prompt: (requestId, request) => call('session/prompt', { request: { requestId, ...request } }),
    hasStarted: (sessionId) =>
      logs.read({ sessionId }).then(
        ({ projections }) => projections.sessionListMetadata?.blank !== true,
        onRefusal('session-not-found', () => false),
      ),
    load,
    readLog: (session) => logs.read(session),
    readProjections: (sessionId) => logs.readProjections(sessionId),
    watch,
    followLog: (session, watcher) => logs.follow(session, watcher),
    interrupt: (parentSessionId, childSessionId) =>
      call('subagents/interruptByUser', { childSessionId }).catch(
        onRefusal('unknown-method', () =>
          call('subagents/interruptByParent', {
            childSessionId,
            parentSessionId,
            mode: 'continuable',
          }),
        ),
      ),
    stopJob: (sessionId, jobId) =>
      call('job/kill', { request: { sessionId, jobId } })
        .catch(onRefusal('job-not-found', () => null))
        .then(
          () => true,
          onRefusal('unknown-method', () => false),
        ),
    reminders: (endedToo) => listReminders(connection, endedToo),
    deleteReminder: (reminder) => deleteReminder(connection, reminder),
  };
}
