import * as z from 'zod';
import { onRefusal } from '../../host';
import { jobsSchema, type Job } from '../replies';
import type { Streams } from './streams';

const rowsSchema = z.object({ jobs: jobsSchema });
const controlSchema = z.union([
  z.object({ type: z.literal('jobs'), sessionId: z.string(), jobs: jobsSchema }),
  z.object({
    type: z.literal('baseline'),
    value: z.object({ jobs: z.record(z.string(), jobsSchema) }),
  }),
]);

/** Tells a session's background jobs, at once and then at each change. */
export function watchJobs(
  streams: Streams,
  sessionId: string,
  onJobs: (jobs: Job[]) => void,
): Promise<{ close(): void }> {
  const onRows = (item: unknown): void => {
    const jobs = rowsSchema.safeParse(item).data?.jobs;
    // The list also holds the host's own jobs, which have no owner.
    if (jobs) onJobs(jobs.filter((job) => job.owner === sessionId));
  };
  const onControl = (json: unknown): void => {
    const item = controlSchema.safeParse(json).data;
    if (item?.type === 'baseline') onJobs(item.value.jobs[sessionId] ?? []);
    else if (item?.sessionId === sessionId) onJobs(item.jobs);
  };
  return (
    streams
      .open('job/list', { request: { sessionId } }, onRows)
      // 0.1.2 has no calls for jobs, and tells of them in its stream about all sessions.
      .catch(onRefusal('', () => streams.open('session/control', {}, onControl)))
  );
}
