import * as z from 'zod';
import type { DeliveryOutcome } from '../../../../shared/commands/hooks';
import { LIMITS } from '../../../../shared/limits';
import { refusals } from '../../../../shared/messages/engine';
import { hookProblems, hookWords } from '../../../../shared/messages/hooks';
import { invalid, Refusal } from '../../../../shared/refusal';
import type { Task } from '../../../../shared/task';
import { DAY, MINUTE, toIso } from '../../../../shared/time';
import { idFrom } from '../../runs/ids';
import type { OpenRuns } from '../../runs/open-runs';
import { hashOf } from '../../store/random-secret';
import type { Shelf } from '../../store/shelf';
import { HookKeys, type KeyParts, type StoredHook } from './keys';

/** A request to a hook, whoever sent it. */
export interface Delivery {
  bearer: string;
  /** Null if it has no signature. */
  isSignedWith: ((secret: string) => boolean) | null;
  /** The sender's own, which a repeat has too. */
  id: string | null;
  /** Its event, then the finer names that a filter may use, such as `issues.opened`. */
  names: string[];
  input: string;
}

export interface Received {
  outcome: DeliveryOutcome;
  runId: string | null;
}

interface Parts extends KeyParts {
  openRuns: Pick<OpenRuns, 'start'>;
  /** Whether events start it: it has not ended, and is not only proposed. */
  isListening(task: Task): boolean;
}

const seenSchema = z.object({ at: z.number(), runId: z.string() });
const IDS_KEPT_MS = 30 * DAY;

/** Starts a task when its address is called by whoever has its token. */
export class Hooks {
  readonly keys: HookKeys;
  readonly #seen: Shelf<z.output<typeof seenSchema>>;
  readonly #lastMinute = new Map<string, number[]>();

  constructor(private readonly parts: Parts) {
    this.keys = new HookKeys(parts);
    this.#seen = parts.ledger.shelf('hook-deliveries', seenSchema);
  }

  /** Resolves once the delivery is on disk. A refused one starts nothing, and can be sent again. */
  async receive(taskId: string, delivery: Delivery): Promise<Received> {
    const { tasks, ledger, events } = this.parts;
    const isBearer = hashOf(delivery.bearer) === this.keys.shelf.get(taskId)?.tokenHash;
    if (!isBearer) await this.#checkSignature(taskId, delivery);
    const [task, hook] = [tasks.get(taskId), this.keys.shelf.get(taskId)];
    if (!task || !hook) throw new Refusal('forbidden', hookProblems.notAdmitted);
    try {
      this.#count(taskId);
      return ledger.transaction(() => {
        const received = this.#accept(task, hook, delivery, isBearer);
        const [event = null] = delivery.names;
        const lastDelivery = { at: toIso(Date.now()), event, outcome: received.outcome };
        this.keys.shelf.put(taskId, { ...hook, lastDelivery });
        events.touch('tasks');
        return received;
      });
    } catch (error) {
      if (error instanceof Refusal && this.parts.isListening(task)) this.#tellRefused(task, error);
      throw error;
    }
  }

  prune(now: number): void {
    this.#seen.deleteOlderThan(now - IDS_KEPT_MS);
  }

  async #checkSignature(taskId: string, { isSignedWith }: Delivery): Promise<void> {
    const { keys } = this;
    if (!isSignedWith || !keys.shelf.get(taskId))
      throw new Refusal('forbidden', hookProblems.notAdmitted);
    await keys.whenUnlocked();
    const token = keys.tokenOf(taskId);
    if (!token) throw new Refusal('unavailable', keys.whyUnsigned(taskId));
    if (!isSignedWith(token)) throw new Refusal('forbidden', hookProblems.notAdmitted);
  }

  /** GitHub does not send a delivery again by itself, so the user must know. Once a day is enough. */
  #tellRefused({ id, name }: Task, { problem }: Refusal): void {
    this.parts.notices.raise({
      id: `hook-refused:${id}:${Math.floor(Date.now() / DAY)}`,
      kind: 'task-blocked',
      title: hookWords.refusedTitle(name),
      body: problem.message,
      taskId: id,
    });
  }

  #count(taskId: string): void {
    const now = performance.now();
    const recent = (this.#lastMinute.get(taskId) ?? []).filter((at) => now - at < MINUTE);
    if (recent.length >= LIMITS.hookRequestsPerMinute)
      throw new Refusal('too-many', hookProblems.tooFast);
    this.#lastMinute.set(taskId, [...recent, now]);
  }

  #accept(task: Task, { events }: StoredHook, delivery: Delivery, isBearer: boolean): Received {
    const { id, names, input } = delivery;
    const isChosen = names.some((name) => events.includes(name));
    if (names[0] === 'ping' && !isChosen) return { outcome: 'ping', runId: null };
    // A script names no event, and the filter is not meant for it.
    const isPlain = isBearer && names.length === 0;
    if (events.length > 0 && !isChosen && !isPlain) return { outcome: 'filtered', runId: null };

    const key = id && idFrom(task.id, id);
    const earlier = key && this.#seen.get(key);
    if (earlier) return { outcome: 'repeated', runId: earlier.runId };
    if (!this.parts.isListening(task)) throw new Refusal('conflict', refusals.taskEnded);
    if (input.length > LIMITS.inputLength) throw invalid('input', hookProblems.tooLong);
    const run = this.parts.openRuns.start(task, { trigger: 'hook', input });
    if (key) this.#seen.put(key, { at: Date.now(), runId: run.id });
    return { outcome: run.occurrences > 1 ? 'merged' : 'started', runId: run.id };
  }
}
