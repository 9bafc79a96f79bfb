import type { Run } from '../../shared/run';
import type { LogEvent, RealHost } from '../rig/real-host';

export interface Occurrence {
  taskId: string;
  /** Words that only this occurrence's instruction holds. */
  marker: string;
  writes: boolean;
}

export const FAULTS = [
  'lost',
  'twice',
  'unfinished',
  'misreported',
  'stranded',
  'defaultModelChanged',
] as const;

export interface Verdict {
  /** No log has the instruction as a message that the model read. */
  lost: number;
  twice: number;
  /** A read-only run whose conversation does not end in a completed turn. */
  unfinished: number;
  /** There is not exactly one record, or its state is not what the log shows. */
  misreported: number;
  /** Prompts left in a conversation's queue. */
  stranded: number;
  carriedOn: number;
  interrupted: number;
}

/** Reads every conversation touched since `since`, whether or not Belfry's records name it. */
export async function judge(
  dsh: RealHost,
  occurrences: Occurrence[],
  records: Run[][],
  since: number,
): Promise<Verdict> {
  const touched = (await dsh.sessions()).filter(
    ({ updatedAt }: { updatedAt: number | string }) => new Date(updatedAt).getTime() >= since,
  );
  const logs: LogEvent[][] = [];
  for (const { sessionId } of touched) logs.push(await dsh.events(sessionId));
  const verdict = {
    lost: 0,
    twice: 0,
    unfinished: 0,
    misreported: 0,
    stranded: 0,
    carriedOn: 0,
    interrupted: 0,
  };

  for (const [index, { marker, writes }] of occurrences.entries()) {
    const isInstruction = ({ type, data }: LogEvent) =>
      type === 'user/message' && JSON.stringify(data).includes(marker);
    const times = logs.flat().filter(isInstruction).length;
    const ends = logs
      .find((log) => log.some(isInstruction))
      ?.filter(({ type }) => type === 'turn/end');
    const completed = ends?.at(-1)?.data.reason.kind === 'completed';
    const [run, ...extra] = records[index]!;
    verdict.lost += Number(times === 0);
    verdict.twice += Number(times > 1);
    verdict.unfinished += Number(!writes && !completed);
    verdict.misreported += Number(
      extra.length > 0 || run?.state !== (completed ? 'done' : 'interrupted'),
    );
    verdict.carriedOn += Number(run?.carriedOn ?? false);
    verdict.interrupted += Number(run?.state === 'interrupted');
  }
  for (const { type, data } of logs.flat()) {
    if (type === 'agent/inbox/spliced' && data.target === 'next-turn')
      verdict.stranded += (data.inserted?.length ?? 0) - (data.removedCount ?? 0);
  }
  return verdict;
}
