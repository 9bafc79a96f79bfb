import type { Verdict, Worker } from '../jobs/job';
import { onRefusal, type Host } from './host';
import type { HostLink } from './link';

/**
 * Does a job as soon as DSH is there, and never causes DSH to be started. A refusal ends the job,
 * since asking again would get the same answer.
 */
export function hostWorker<Data>(
  link: Pick<HostLink, 'host'>,
  work: (host: Host, key: string, data: Data) => Promise<Verdict | void>,
  isReady: (key: string) => boolean = () => true,
): Worker<Data> {
  return {
    isReady: (key) => link.host !== null && isReady(key),
    async work(data, { key }) {
      if (link.host) return work(link.host, key, data).catch(onRefusal('', () => {}));
    },
  };
}
