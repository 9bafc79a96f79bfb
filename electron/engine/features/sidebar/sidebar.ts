import * as z from 'zod';
import { isOpen, type RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import type { ConversationFacts, Host } from '../../dsh/host';
import { hostWorker } from '../../dsh/host-worker';
import type { HostLink } from '../../dsh/link';
import type { JobQueue } from '../../jobs/queue';
import type { OpenRuns } from '../../runs/open-runs';
import type { Stores } from '../../store/stores';
import type { RunQuery } from '../../store/run-query';
import type { RunExtension } from '../../runs/extension';
import { isOurs } from '../../dsh/bridge/our-ids';
import { taskShelf, type TaskShelf } from '../task-shelf';

const PAGE_SIZE = 200;
const TIDY = { name: 'tidy-sidebar', schema: z.null() };

interface SidebarParts extends Pick<Stores, 'ledger' | 'tasks' | 'events'> {
  jobs: JobQueue;
  link: Pick<HostLink, 'host'>;
  openRuns: Pick<OpenRuns, 'ofTask'>;
}

/** A conversation that Belfry made and has not archived, and the span of its runs. */
const listedSchema = z.object({
  id: z.string(),
  dueFrom: z.string(),
  dueTo: z.string(),
  continued: z.boolean(),
});
type Listed = z.output<typeof listedSchema>;

export const wasContinued = ({ lastRequestId }: ConversationFacts): boolean =>
  lastRequestId !== null && !isOurs(lastRequestId);

const stillWanted = (run: RunSummary): boolean =>
  run.unread || isOpen(run) || run.review?.state === 'pending' || run.review?.state === 'kept';

/** Of conversations listed oldest first, those that the records allow to be archived. */
export function surplus<Conversation extends { continued: boolean }>(
  conversations: Conversation[],
  keep: number,
  runsOf: (conversation: Conversation) => RunSummary[],
): Conversation[] {
  return conversations
    .slice(0, -keep)
    .filter((conversation) => !conversation.continued && !runsOf(conversation).some(stillWanted));
}

/** An existing conversation is the user's own. */
const makesConversations = ({ target }: Task): boolean =>
  target.kind === 'new' || target.kind === 'rolling';

/** Keeps a task's latest conversations in DSH's sidebar, and archives the rest. */
export class Sidebar implements RunExtension {
  readonly #shelf: TaskShelf<Listed[]>;

  constructor(private readonly parts: SidebarParts) {
    this.#shelf = taskShelf(parts, 'sidebar', z.array(listedSchema));
    parts.jobs.define(
      TIDY,
      hostWorker(parts.link, (host, id) => this.#tidy(id, host)),
    );
    // A list that nobody keeps up goes stale. It is made again from the records when needed.
    parts.events.on('tasks-saved', (ids) => {
      for (const id of ids) {
        const unlimited = parts.tasks.get(id)?.keepConversations === null;
        if (unlimited && this.#shelf.get(id)) this.#shelf.delete(id);
      }
    });
  }

  appliesTo(task: Task): boolean {
    return task.keepConversations !== null && makesConversations(task);
  }

  ended({ run }: { run: RunSummary }): void {
    if (run.conversationId === null) return;
    this.#change(run.taskId, (listed) => withRuns(listed, [run]));
    this.parts.jobs.add(TIDY, { key: run.taskId, data: null });
  }

  /** The user has written in this conversation, so it is never archived. */
  spare(taskId: string, conversationId: string): void {
    this.#change(taskId, (listed) =>
      listed.map((each) => (each.id === conversationId ? { ...each, continued: true } : each)),
    );
  }

  async #tidy(taskId: string, host: Host): Promise<void> {
    const { tasks, ledger } = this.parts;
    const keep = tasks.get(taskId)?.keepConversations;
    if (!keep) return;
    const runsOf = ({ id, dueFrom, dueTo }: Listed): RunSummary[] =>
      this.#records({ taskId, dueFrom, dueTo }).filter((run) => run.conversationId === id);

    for (const conversation of surplus(this.#shelf.get(taskId) ?? [], keep, runsOf)) {
      const { id } = conversation;
      const facts = await host.conversation(id);
      if (facts && wasContinued(facts)) this.spare(taskId, id);
      else if (!this.#isInUse(taskId, id)) {
        if (facts) await host.archive(id);
        ledger.transaction(() => {
          for (const run of runsOf(conversation)) {
            ledger.runs.update(run.id, { conversationArchived: facts !== null });
          }
          this.#change(taskId, (listed) => listed.filter((each) => each.id !== id));
        });
      }
    }
  }

  /** By a Continue that has not ended, or by another task that was pointed at it. */
  #isInUse(taskId: string, conversationId: string): boolean {
    const { tasks, openRuns } = this.parts;
    return (
      openRuns.ofTask(taskId).some(({ run }) => run.conversationId === conversationId) ||
      tasks
        .all()
        .some(
          ({ target }) => target.kind === 'existing' && target.conversationId === conversationId,
        )
    );
  }

  #change(taskId: string, change: (listed: Listed[]) => Listed[]): void {
    if (!this.parts.tasks.get(taskId)?.keepConversations) return;
    this.#shelf.put(taskId, change(this.#shelf.get(taskId) ?? this.#listFromRecords(taskId)));
  }

  #listFromRecords(taskId: string): Listed[] {
    const { snapshots } = this.parts.ledger;
    const runs = this.#records({ taskId }).filter(
      (run) =>
        run.conversationId && !run.conversationArchived && makesConversations(snapshots.of(run)),
    );
    return withRuns([], runs.reverse());
  }

  #records(filter: Omit<RunQuery, 'limit'>): RunSummary[] {
    const records: RunSummary[] = [];
    let cursor: number | undefined;
    do {
      const page = this.parts.ledger.runs.page({ ...filter, cursor, limit: PAGE_SIZE });
      records.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor !== undefined);
    return records;
  }
}

/** Each run moves its conversation to the end of the list. */
function withRuns(listed: Listed[], runs: RunSummary[]): Listed[] {
  const byId = new Map(listed.map((conversation) => [conversation.id, conversation]));
  for (const { conversationId: id, dueAt } of runs) {
    if (id === null) continue;
    const { dueFrom = dueAt, dueTo = dueAt, continued = false } = byId.get(id) ?? {};
    byId.delete(id);
    byId.set(id, {
      id,
      dueFrom: dueAt < dueFrom ? dueAt : dueFrom,
      dueTo: dueAt > dueTo ? dueAt : dueTo,
      continued,
    });
  }
  return [...byId.values()];
}
