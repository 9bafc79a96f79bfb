import type { Call } from '../../shared/commands';
import type { HostLink } from './dsh/link';
import type { JobQueue } from './jobs/queue';
import type { History } from './tasks/history';
import type { Runner } from './runs/runner';
import type { Cursors } from './store/cursors';
import type { Scheduler } from './triggers/clock/scheduler';
import type { Stores } from './store/stores';
import type { ReminderHandover } from './tasks/transfer/reminder-handover';

/** What the link to DSH is built on. */
export interface Foundation extends Stores {
  readonly env: NodeJS.ProcessEnv;
}

/** The parts of a running engine, as commands and options see them. */
export interface Services extends Foundation {
  readonly link: HostLink;
  readonly jobs: JobQueue;
  readonly cursors: Cursors;
  readonly scheduler: Scheduler;
  readonly runner: Runner;
  readonly history: History;
  readonly handover: ReminderHandover;
  /** For a command that is made of other commands. */
  readonly call: Call;
  /** Claims what is due and lets waiting runs go, now. */
  tick(): void;
  /** Set once the gateway listens. */
  gateway: { url: string } | null;
}
