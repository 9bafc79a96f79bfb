import PQueue from 'p-queue';
import { NO_TOKENS } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { SECOND } from '../../../shared/time';
import type { Host } from '../dsh/host';
import { readyConversation, type ConversationParts, type Ready } from './conversation';
import { occurrenceId, requestIdOf } from './ids';

export interface Upcoming {
  task: Task;
  dueAt: number;
}

interface Preparation {
  host: Host;
  revision: number;
  dueAt: number;
  /** Null if it failed. The run then tries for itself, and records why. */
  ready: Promise<Ready | null>;
}

const AT_ONCE = 4;
/** A blank conversation is open to the user, who in time may use, change or archive it. */
const TRUSTED_AFTER_DUE_MS = 2 * SECOND;

/** Conversations made ready shortly before their runs are due, so that only the prompt is left. */
export class Preparations {
  readonly #byRun = new Map<string, Preparation>();
  readonly #queue = new PQueue({ concurrency: AT_ONCE });

  constructor(private readonly parts: ConversationParts) {}

  /** Prepares for these occurrences, and drops any other preparation whose run is not open. */
  keep(host: Host | null, upcoming: Upcoming[], isOpen: (runId: string) => boolean): void {
    const wanted = new Map(
      upcoming.map((entry) => [occurrenceId(entry.task.id, entry.dueAt), entry]),
    );
    for (const [runId, preparation] of this.#byRun) {
      const needed = isOpen(runId) || wanted.get(runId)?.task.revision === preparation.revision;
      if (!needed || !isUsable(preparation, host)) this.drop(runId);
    }
    if (!host) return;
    for (const [runId, { task, dueAt }] of wanted) {
      if (this.#byRun.has(runId)) continue;
      const prepare = (): Promise<Ready> =>
        readyConversation(this.parts, host, {
          task,
          dueAt,
          requestId: requestIdOf(runId, 0),
          spent: NO_TOKENS,
          reuse: null,
          needsHistory: false,
          folder: null,
        });
      this.#byRun.set(runId, {
        host,
        revision: task.revision,
        dueAt,
        ready: this.#queue.add(prepare).catch(() => null),
      });
    }
  }

  take(runId: string, task: Task, host: Host): Promise<Ready | null> | null {
    const preparation = this.#byRun.get(runId);
    if (preparation?.revision !== task.revision || !isUsable(preparation, host)) {
      this.drop(runId);
      return null;
    }
    this.#byRun.delete(runId);
    return preparation.ready;
  }

  drop(runId: string): void {
    void this.#byRun.get(runId)?.ready.then((ready) => ready?.release());
    this.#byRun.delete(runId);
  }

  async close(): Promise<void> {
    for (const runId of this.#byRun.keys()) this.drop(runId);
    await this.#queue.onIdle();
  }
}

const isUsable = (preparation: Preparation, host: Host | null): boolean =>
  preparation.host === host && Date.now() <= preparation.dueAt + TRUSTED_AFTER_DUE_MS;
