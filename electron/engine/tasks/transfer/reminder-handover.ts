import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { HostReminder } from '../../../../shared/host';
import { Refusal } from '../../../../shared/refusal';
import type { Task } from '../../../../shared/task';
import { text, type Text } from '../../../../shared/text';
import { MINUTE, SECOND, toIso } from '../../../../shared/time';
import { revised } from '../revisions';
import { HostGone, HostRefusal, type Host } from '../../dsh/host';
import { hostWorker } from '../../dsh/host-worker';
import type { HostLink } from '../../dsh/link';
import type { JobQueue } from '../../jobs/queue';
import { pausedNoticeId } from '../../runs/ending';
import { isOverdue } from '../../store/cursors';
import type { Shelf } from '../../store/shelf';
import type { Stores } from '../../store/stores';

export const REMINDERS_SOURCE = 'DSH';

/** DSH keeps a reminder that is this near its time until it has delivered it. */
const DELIVERY_MS = 2 * SECOND;

const words = {
  stillPaused: (name: string): Text => text(`"${name}" is still paused`, `“${name}”仍处于暂停状态`),
  waitsForDsh: text(
    'DSH may still have this reminder, and is not reachable. Once it is, Belfry deletes the reminder there and starts the task.',
    'DSH 中可能仍有这条提醒，而目前无法连接 DSH。连接后，Belfry 会将其从 DSH 中删除并启动该任务。',
  ),
  refused: (cause: string): Text =>
    text(
      `DSH did not give up this reminder (${cause}), so it stays with DSH and its copy stays paused. Delete it in DSH, then resume the task.`,
      `DSH 没有删除这条提醒（${cause}），因此仍由 DSH 发送，副本保持暂停。请在 DSH 中删除后再恢复该任务。`,
    ),
};

const TAKE_OVER = { name: 'take-over-reminder', schema: z.null() };

const stepSchema = z.discriminatedUnion('step', [
  z.object({ step: z.literal('wanted') }),
  /** If DSH turns out not to have it any more, what fell due `since` is Belfry's to deliver. */
  z.object({ step: z.literal('taking'), since: z.number() }),
  z.object({ step: z.literal('done') }),
]);

/**
 * Takes imported reminders over from DSH, so that exactly one of the two fires. A copy stays
 * paused until DSH is seen not to have the original, and each step is stored before it is taken.
 */
export class ReminderHandover {
  readonly #steps: Shelf<z.output<typeof stepSchema>>;

  constructor(
    private readonly stores: Pick<Stores, 'ledger' | 'tasks' | 'notices' | 'events'>,
    private readonly link: Pick<HostLink, 'host' | 'require' | 'whenConnected'>,
    private readonly jobs: JobQueue,
  ) {
    this.#steps = stores.ledger.shelf('reminder-handovers', stepSchema);
    jobs.define(
      TAKE_OVER,
      hostWorker(link, (host, id) => this.#takeOver(host, id)),
    );
    // A copy also starts by a timed pause, or by an edit of the file.
    stores.events.on('tasks-saved', (ids) => this.#queue(ids));
    this.#queue(stores.tasks.all().map(({ id }) => id));
  }

  /** Whether DSH may still have the reminder that this task is a copy of. */
  isOwed({ id, origin }: Task): boolean {
    const isCopy = origin.kind === 'import' && origin.source === REMINDERS_SOURCE;
    return isCopy && this.#steps.get(id)?.step !== 'done';
  }

  /** Starts these copies now if DSH answers, and else as soon as it does. */
  async start(copies: Task[]): Promise<{ started: number; refusal: Refusal | null }> {
    if (copies.length === 0) return { started: 0, refusal: null };
    this.stores.ledger.transaction(() => {
      for (const { id } of copies) this.#steps.put(id, this.#steps.get(id) ?? { step: 'wanted' });
      this.#queue(copies.map(({ id }) => id));
    });
    await this.link.require().catch(() => null);
    await this.jobs.finish(TAKE_OVER).catch((error: unknown) => {
      if (!(error instanceof HostGone)) throw error;
    });
    const waiting = copies.filter(({ id }) => this.#isUnderWay(id));
    for (const copy of waiting) this.#tell(copy, words.waitsForDsh);
    // Waiting is what starts DSH, if the user has agreed to that.
    if (waiting.length > 0) this.link.whenConnected(AbortSignal.timeout(MINUTE)).catch(() => {});
    const owed = copies.filter((copy) => this.isOwed(copy));
    const refused = owed.find((copy) => !waiting.includes(copy));
    const told =
      refused && this.stores.notices.all().find(({ id }) => id === pausedNoticeId(refused.id));
    const refusal = told ? new Refusal('unavailable', told.body) : null;
    return { started: copies.length - owed.length, refusal };
  }

  /** A task that is paused again must not start when DSH comes back. */
  callOff(paused: Task[]): void {
    for (const { id } of paused.filter((task) => this.isOwed(task) && this.#isUnderWay(task.id))) {
      this.#steps.delete(id);
      this.stores.notices.clear(pausedNoticeId(id));
    }
  }

  #isUnderWay(id: string): boolean {
    return (this.#steps.get(id)?.step ?? 'done') !== 'done';
  }

  #isDue(id: string): boolean {
    const task = this.stores.tasks.get(id);
    if (!task || !this.isOwed(task)) return false;
    return task.pausedUntil !== 'resumed-by-hand' || this.#isUnderWay(id);
  }

  #queue(ids: string[]): void {
    for (const key of ids) if (this.#isDue(key)) this.jobs.add(TAKE_OVER, { key, data: null });
  }

  async #takeOver(host: Host, id: string): Promise<void> {
    if (!this.#isDue(id)) return;
    const listedAt = Date.now();
    try {
      const original = (await host.reminders({ endedToo: true })).find((each) => each.id === id);
      if (original) await untilDelivered(original, listedAt);
      if (this.#isDue(id)) await this.#take(host, id, original);
    } catch (error) {
      if (!(error instanceof HostRefusal)) throw error;
      this.#leaveWithDsh(id, words.refused(error.message));
    }
  }

  async #take(host: Host, id: string, original: HostReminder | undefined): Promise<void> {
    const { tasks, notices } = this.stores;
    const since = await this.#firstOwed(host, id);
    const before = this.#steps.get(id);
    if (before && (original || before.step === 'wanted'))
      this.#steps.put(id, { step: 'taking', since });
    if (original) await host.deleteReminder(original);

    const [copy, step] = [tasks.get(id), this.#steps.get(id)];
    if (!copy) return;
    if (step?.step === 'taking')
      tasks.put([revised(copy, { pausedUntil: null, activeSince: toIso(step.since) }, Date.now())]);
    this.#steps.put(id, { step: 'done' });
    notices.clear(pausedNoticeId(id));
  }

  /** From now on, but for a one-time reminder that was overdue, and that DSH has still not delivered. */
  async #firstOwed(host: Host, id: string): Promise<number> {
    const copy = this.stores.tasks.get(id);
    if (!copy || !isOverdue(copy)) return Date.now();
    const original = (await host.reminders({ endedToo: true })).find((each) => each.id === id);
    return original?.nextDueAt === null ? Date.now() : Date.parse(copy.activeSince);
  }

  #leaveWithDsh(id: string, why: Text): void {
    const { tasks } = this.stores;
    const copy = tasks.get(id);
    if (!copy) return;
    this.#steps.delete(id);
    if (copy.pausedUntil !== 'resumed-by-hand')
      tasks.put([revised(copy, { pausedUntil: 'resumed-by-hand' }, Date.now())]);
    this.#tell(copy, why);
  }

  #tell({ id, name }: Task, body: Text): void {
    const { notices } = this.stores;
    const title = words.stillPaused(name);
    notices.clear(pausedNoticeId(id));
    notices.raise({ id: pausedNoticeId(id), kind: 'task-paused', title, body, taskId: id });
  }
}

/** Deleting a reminder as it falls due would leave it open whether DSH delivered it. */
async function untilDelivered({ nextDueAt }: HostReminder, listedAt: number): Promise<void> {
  const dueIn =
    nextDueAt === null ? Infinity : Math.max(Date.parse(nextDueAt), listedAt) - Date.now();
  if (Math.abs(dueIn) < DELIVERY_MS) await sleep(dueIn + DELIVERY_MS);
}
