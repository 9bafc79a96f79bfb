// Notices what channels must hear of while nothing has ended: requests, notices, a DSH that is down.
import * as z from 'zod';
import type { Channel } from '../../../../shared/channel';
import type { Notice } from '../../../../shared/notice';
import { isOpen, type RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import { MINUTE, SECOND } from '../../../../shared/time';
import type { JobQueue } from '../../jobs/queue';
import type { OpenRuns } from '../../runs/open-runs';
import type { Shelf } from '../../store/shelf';
import type { Stores } from '../../store/stores';
import { hearsOfNotice, hearsOfRun } from './audience';
import { waitsForHost } from './compose';
import { keyOfLetter, type Letter } from './letter';

/** Longer than DSH takes to restart or to be updated. */
const HOST_PATIENCE_MS = 5 * MINUTE;
const LOOK_EVERY_MS = 20 * SECOND;
const OUTAGE = 'host';

export interface HappeningParts extends Pick<Stores, 'ledger' | 'settings' | 'tasks' | 'events'> {
  jobs: Pick<JobQueue, 'every'>;
  openRuns: Pick<OpenRuns, 'all'>;
  link: { readonly host: object | null };
}

export class Happenings {
  /** The keys of the letters that were posted, by run or under `OUTAGE`, so that none goes twice. */
  readonly #told: Shelf<string[]>;
  #outage: { since: number; lookedAt: number; waitedMs: number } | null = null;

  constructor(
    private readonly parts: HappeningParts,
    private readonly post: (letter: Letter) => void,
  ) {
    const { ledger, events, jobs, openRuns } = parts;
    this.#told = ledger.shelf('told-channels', z.array(z.string()));
    events.on('run', (run, task) => this.#onRun(run, task));
    events.on('notice', (notice) => this.#onNotice(notice));
    events.on('host', () => parts.link.host && this.#endOutage());
    jobs.every('looking for runs that wait for DSH', LOOK_EVERY_MS, (now) => this.#look(now));
    // A kill may have come between a request and its letter.
    for (const { run, task } of openRuns.all()) this.#onRun(run, task);
  }

  /** For a letter that was never sent, since what it told of was out of sight and may come back. */
  untell(letter: Letter): void {
    const subject = letter.about === 'request' ? letter.runId : OUTAGE;
    const [told, key] = [this.#told.get(subject), keyOfLetter(letter)];
    if (told?.includes(key))
      this.#told.put(
        subject,
        told.filter((each) => each !== key),
      );
  }

  get #channels(): Channel[] {
    return this.parts.settings.current.channels;
  }

  #onRun(run: RunSummary, task: Task): void {
    if (!isOpen(run)) return this.#forget(run.id);
    const runId = run.id;
    for (const { id: requestId } of run.requests) {
      for (const { id: channelId } of this.#channels.filter((it) => hearsOfRun(it, run, task)))
        this.#postOnce(runId, { about: 'request', channelId, runId, requestId });
    }
  }

  #onNotice(notice: Notice): void {
    if (this.#channels.length === 0) return;
    const tasks = this.parts.tasks.all().filter(({ id }) => (notice.taskId ?? id) === id);
    for (const { id: channelId } of this.#channels.filter((it) => hearsOfNotice(it, notice, tasks)))
      this.post({ about: 'notice', channelId, noticeId: notice.id });
  }

  /** A channel hears of one outage once, however many runs wait. */
  #look(now: number): void {
    if (this.#channels.length === 0) return;
    const waiting = this.parts.openRuns.all().filter(({ run }) => waitsForHost(run));
    if (waiting.length === 0) return;
    const outage = (this.#outage ??= { since: now, lookedAt: now, waitedMs: 0 });
    // A long gap between two looks is a sleep, in which DSH had no chance to come back.
    outage.waitedMs += Math.max(0, Math.min(now - outage.lookedAt, MINUTE));
    outage.lookedAt = now;
    if (outage.waitedMs < HOST_PATIENCE_MS) return;
    for (const channel of this.#channels) {
      const runIds = waiting
        .filter(({ run, task }) => hearsOfRun(channel, run, task))
        .map(({ run }) => run.id);
      if (runIds.length > 0)
        this.#postOnce(OUTAGE, {
          about: 'host',
          channelId: channel.id,
          runIds,
          since: outage.since,
        });
    }
  }

  #endOutage(): void {
    this.#outage = null;
    this.#forget(OUTAGE);
  }

  #postOnce(subject: string, letter: Letter): void {
    const [told, key] = [this.#told.get(subject) ?? [], keyOfLetter(letter)];
    if (told.includes(key)) return;
    this.parts.ledger.transaction(() => {
      this.#told.put(subject, [...told, key]);
      this.post(letter);
    });
  }

  #forget(subject: string): void {
    if (this.#told.get(subject)) this.#told.delete(subject);
  }
}
