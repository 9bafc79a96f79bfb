// Retry, Continue and Snooze. Each run has one sequel at most, whose id follows from its own, so
// neither a double click nor an automatic retry beside the user's can do the work twice.
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import { isProblem, type RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { hurry, moveTo } from '../runs/hurry';
import { sequelId } from '../runs/ids';
import type { Cause, OpenRuns } from '../runs/open-runs';
import type { Runner } from '../runs/runner';
import type { Stores } from '../store/stores';

interface Parts extends Pick<Stores, 'ledger' | 'tasks'> {
  openRuns: Pick<OpenRuns, 'get' | 'start'>;
  runner: Pick<Runner, 'cancel'>;
}

export class Sequels {
  constructor(private readonly parts: Parts) {}

  /** An automatic retry that waits goes now. */
  retry(run: RunSummary): RunSummary {
    const last = this.#last(run);
    const open = this.parts.openRuns.get(last.id);
    if (open) hurry(this.parts.ledger, open);
    if (open || (last !== run && last.trigger === 'retry' && wentWell(last))) return last;
    const cause = { id: sequelId(last.id), trigger: 'retry', attempt: last.attempt + 1 } as const;
    return this.#start(run, this.#latestTask(run), cause);
  }

  /** It takes the place of an automatic retry that waits. `check` refuses a new one that cannot be. */
  async continue(run: RunSummary, check: () => void): Promise<RunSummary> {
    const { openRuns, runner } = this.parts;
    const last = this.#last(run);
    const open = openRuns.get(last.id);
    const isReplaced = open?.run.trigger === 'retry' && open.unseen && !open.progress.byUser;
    if (!isReplaced && (open || (last !== run && last.trigger === 'continue' && wentWell(last))))
      return last;
    check();
    if (open) await runner.cancel(open);
    return this.followOn(run, { id: sequelId(last.id), trigger: 'continue' });
  }

  /** A snooze that waits is moved to the new time. */
  snooze(run: RunSummary, dueAt: number): RunSummary {
    const task = this.#latestTask(run);
    if (task.target.kind !== 'notification') throw new Refusal('conflict', refusals.notAReminder);
    const last = this.#last(run);
    const open = this.parts.openRuns.get(last.id);
    if (!open) return this.#start(run, task, { id: sequelId(last.id), trigger: 'snooze', dueAt });
    moveTo(this.parts.ledger, open, dueAt);
    return open.run;
  }

  /** Goes on in the run's conversation, under the revision of the task that it used. */
  followOn(run: RunSummary, cause: Cause): RunSummary {
    const { conversationId, conversationTitle } = run;
    const task = this.parts.ledger.snapshots.of(run);
    return this.#start(run, task, { ...cause, conversationId, conversationTitle });
  }

  /** Acting on a record shows that it has been read. */
  #start(parent: RunSummary, task: Task, cause: Cause): RunSummary {
    const { ledger, openRuns } = this.parts;
    return ledger.transaction(() => {
      ledger.runs.update(parent.id, { unread: false });
      return openRuns.start(task, { parentRunId: parent.id, byUser: true, ...cause });
    });
  }

  #last(run: RunSummary): RunSummary {
    let last = run;
    for (let next; (next = this.parts.ledger.runs.get(sequelId(last.id)));) last = next;
    return last;
  }

  #latestTask(run: RunSummary): Task {
    return this.parts.tasks.get(run.taskId) ?? this.parts.ledger.snapshots.of(run);
  }
}

const wentWell = (run: RunSummary): boolean => run.state === 'done' && !isProblem(run);
