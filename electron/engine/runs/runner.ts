import PQueue from 'p-queue';
import type { RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { HostGone } from '../dsh/host';
import type { HostLink } from '../dsh/link';
import type { Alarm } from '../jobs/alarm';
import type { Cursors } from '../store/cursors';
import { startOf } from './deferral';
import type { Upcoming } from '../triggers/clock/look-ahead';
import type { Stores } from '../store/stores';
import { Availability } from './availability';
import { Budget } from './budget';
import { DefaultModel } from './default-model';
import { Dispatcher } from './dispatcher';
import type { RunExtension } from './extension';
import type { Leftovers } from './leftovers';
import type { OpenRun } from './open-run';
import { OpenRuns, type Cause } from './open-runs';
import type { Outcome } from './outcome';
import type { RunParts } from './parts';
import { Preparations } from './preparations';

/** More prompts at once only slow the host down. */
const PROMPTS_AT_ONCE = 4;

/** The way in to runs: start one, stop one, see those that are open. */
export class Runner {
  readonly open: OpenRuns;
  readonly availability: Availability;
  extensions: RunExtension[] = [];
  readonly #parts: RunParts;
  readonly #preparations: Preparations;
  readonly #dispatcher: Dispatcher;
  #dueSoon = false;
  #waitingForHost: AbortController | null = null;

  constructor(
    stores: Stores,
    cursors: Cursors,
    private readonly link: HostLink,
    alarm: Alarm,
    leftovers: Leftovers,
  ) {
    this.availability = new Availability(stores.events);
    this.#parts = {
      ...stores,
      cursors,
      availability: this.availability,
      budget: new Budget(stores, () =>
        [...this.#dispatcher.working]
          .filter(({ run }) => this.open.get(run.id))
          .map(({ run }) => run),
      ),
      defaultModel: new DefaultModel(stores.ledger, stores.notices),
      leftovers,
      prompts: new PQueue({ concurrency: PROMPTS_AT_ONCE }),
      extensionsOf: (task) => this.extensions.filter((extension) => extension.appliesTo(task)),
      tidy: () => void this.tidy(),
    };
    this.#preparations = new Preparations(this.#parts);
    this.open = new OpenRuns(this.#parts, () => this.dispatch());
    this.#dispatcher = new Dispatcher(this.#parts, this.open, this.#preparations, link, alarm, () =>
      this.#askForHost(),
    );
  }

  /** Claims a run, which starts when it may. Safe inside a transaction. */
  start(task: Task, cause: Cause): RunSummary {
    return this.open.claim(task, cause);
  }

  /** Records occurrences that do not run. */
  record(task: Task, cause: Cause, outcome: Outcome): void {
    this.open.claim(task, cause, outcome);
  }

  /** Resolves when the run has ended, which for a running turn is when DSH has stopped it. */
  async cancel(open: OpenRun): Promise<void> {
    open.requestStop({ state: 'cancelled', reason: 'cancelled-by-user' });
    // The attempt under way ends it, or else the one after, which finds the stop.
    do {
      await open.activity?.done;
      await this.#dispatcher.request();
    } while (open.activity);
  }

  dispatch(): void {
    void this.#dispatcher.request();
  }

  /** Hears from the scheduler whether DSH will soon be needed, and what to prepare. */
  expect(dueSoon: boolean, imminent: Upcoming[]): void {
    const parts = this.#parts;
    const startsOnTime = ({ task, dueAt }: Upcoming): boolean =>
      this.open.ofTask(task.id).length === 0 &&
      !parts.extensionsOf(task).some(({ decidesTarget }) => decidesTarget) &&
      startOf(parts, task, dueAt, dueAt) === dueAt;
    this.#preparations.keep(
      this.link.host,
      imminent.filter(startsOnTime),
      (id) => this.open.get(id) !== undefined,
    );
    this.#dueSoon = dueSoon;
    this.#askForHost();
  }

  /** Puts back the default model and clears away leftovers, where a crash left any. */
  async tidy(): Promise<void> {
    const { host } = this.link;
    if (!host) return;
    try {
      await this.#parts.defaultModel.restore(host);
      await this.#parts.leftovers.sweep();
    } catch (error) {
      if (!(error instanceof HostGone)) this.#parts.log.error('tidying up in DSH', error);
    }
  }

  async close(): Promise<void> {
    this.#waitingForHost?.abort();
    await Promise.all([this.#dispatcher.close(), this.#preparations.close()]);
    await this.tidy();
  }

  /** Waiting on the link is what makes it try hard, and start DSH if it may. */
  #askForHost(): void {
    const needed = (this.#dueSoon && !this.link.host) || this.#dispatcher.needsHost;
    if (!needed) {
      this.#waitingForHost?.abort();
      this.#waitingForHost = null;
    } else if (!this.#waitingForHost) {
      const waiting = (this.#waitingForHost = new AbortController());
      this.link.whenConnected(waiting.signal).then(
        () => {
          if (this.#waitingForHost === waiting) this.#waitingForHost = null;
          this.dispatch();
        },
        () => undefined,
      );
    }
  }
}
