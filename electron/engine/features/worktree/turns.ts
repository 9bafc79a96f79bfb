import PQueue from 'p-queue';

const queues = new Map<string, PQueue>();

/** One piece of work at a time on a worktree or a source. A hung git holds up no other. */
export function inTurn<Result>(subject: string, work: () => Promise<Result>): Promise<Result> {
  const queue =
    queues.get(subject) ?? new PQueue({ concurrency: 1 }).on('idle', () => queues.delete(subject));
  queues.set(subject, queue);
  return queue.add(work);
}
