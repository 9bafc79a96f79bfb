import type { HostLink } from './dsh/link';
import type { JobQueue } from './jobs/queue';
import type { Runner } from './runs/runner';
import type { Cursors } from './store/cursors';
import type { Stores } from './store/stores';

/** The parts of a running engine, as the features see them. */
export interface Services extends Stores {
  readonly env: NodeJS.ProcessEnv;
  readonly link: HostLink;
  readonly jobs: JobQueue;
  readonly cursors: Cursors;
  readonly runner: Runner;
}
