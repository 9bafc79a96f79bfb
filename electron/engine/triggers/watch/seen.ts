// What is stored of what a task watches.
import * as z from 'zod';
import type { Ledger } from '../../store/ledger';
import type { Shelf } from '../../store/shelf';
import { habitsSchema } from './habits';
import { watchWords } from './messages';
import type { Subject } from './watch';

const seenSchema = z.object({
  key: z.string(),
  /** Runs in a row that the task itself may have caused. */
  doubtfulRuns: z.number().default(0),
  /** Files that were taken for a run's own without proof. The next run is told of them. */
  probablyOwn: z.array(z.string()).default([]),
  habits: habitsSchema.default([]),
  /** Where the ref was last seen, and where it was when a run was last told. */
  tip: z.string().nullable().default(null),
  toldTip: z.string().nullable().default(null),
});
export type Seen = z.output<typeof seenSchema>;

const MOST_DOUBTFUL_RUNS = 3;

const seenShelf = (ledger: Ledger): Shelf<Seen> => ledger.shelf('watches', seenSchema);

/** By task and folder: each file's name and stamp. */
export const folderShelf = (ledger: Ledger): Shelf<[string, string][]> =>
  ledger.shelf('watched-folders', z.array(z.tuple([z.string(), z.string()])));
export const folderPrefix = (taskId: string): string => `${JSON.stringify(taskId)} `;

/** Undefined until the watch has taken stock for the first time. */
export function readSeen({ parts, taskId, key }: Subject): Seen | undefined {
  const seen = seenShelf(parts.ledger).get(taskId);
  return seen?.key === key ? seen : undefined;
}

export function storeSeen(subject: Subject, change: Partial<Seen>): void {
  const seen = seenSchema.parse({ ...readSeen(subject), ...change, key: subject.key });
  seenShelf(subject.parts.ledger).put(subject.taskId, seen);
}

export function forgetSeen(ledger: Ledger, taskId: string): void {
  ledger.transaction(() => {
    seenShelf(ledger).delete(taskId);
    folderShelf(ledger).deleteStartingWith(folderPrefix(taskId));
  });
}

/** A change that may be anyone's gets a run, so that nothing is lost, but not for ever. */
export function deservesRun(subject: Subject, isDoubtful: boolean): boolean {
  const { parts, taskId } = subject;
  const doubtfulRuns = isDoubtful ? (readSeen(subject)?.doubtfulRuns ?? 0) + 1 : 0;
  storeSeen(subject, { doubtfulRuns });
  const id = `loop:${taskId}`;
  const title = watchWords.loopTitle(parts.tasks.get(taskId)?.name ?? '');
  const isLoop = doubtfulRuns > MOST_DOUBTFUL_RUNS;
  parts.ledger.afterCommit(() =>
    isLoop
      ? parts.notices.raise({ id, kind: 'task-blocked', title, body: watchWords.loop, taskId })
      : parts.notices.clear(id),
  );
  return !isLoop;
}
