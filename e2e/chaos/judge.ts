/** Holds Belfry's records against DSH's logs and the model's requests. It runs none of Belfry's code. */
import type { Run } from '../../shared/run';
import type { LogEvent } from '../rig/real-host';
import { instructionOf, resultOf, RUNAWAY_LIMIT, type Exchange, type Plot } from './agent';

export interface Occurrence {
  id: string;
  plot: Plot;
  writes: boolean;
  records: Pick<
    Run,
    'state' | 'reason' | 'answer' | 'tokens' | 'estimatedTokens' | 'finishedAt' | 'carriedOn'
  >[];
}

export interface History {
  occurrences: Occurrence[];
  /** Every log touched in the trial, whether or not Belfry's records name it. */
  logs: { isSubagent: boolean; events: LogEvent[] }[];
  /** All that the model was asked since the trial before was judged. */
  exchanges: Exchange[];
  /** A moment between the death of the host and its return. */
  hostDownAt: number | null;
  defaultModelChanged: boolean;
}

export const FAULTS = [
  /** No conversation's log has the instruction as a message for the model. */
  'lost',
  /** The logs have it more than once, or the model was asked to begin on it more than once. */
  'twice',
  /** It did not reach its end, though it was read-only or the host lived. */
  'unfinished',
  /** There is not exactly one record, or its state or answer is not what the log shows. */
  'misreported',
  /** The model was asked something for it, by any agent, after the end in its record. */
  'askedAfterEnd',
  /** The record's tokens, less those estimated, are not the sum of what the model reported. See `cutOff`. */
  'miscounted',
  /** A message is left in a conversation's queue. */
  'stranded',
  'defaultModelChanged',
] as const;

export interface Verdict {
  /** Each names its occurrence, where it has one. */
  faults: { fault: (typeof FAULTS)[number]; id?: string }[];
  /** What the trial exercised. */
  counts: Record<string, number>;
}

export function judge(history: History): Verdict {
  const { occurrences, logs, exchanges } = history;
  const events = logs.flatMap((log) => log.events);
  const logged = new Set(
    ofType(events, 'assistant/message').map(({ data }) => data.usage?.totalTokens),
  );
  const unlogged = exchanges.filter(({ tokens }) => tokens !== null && !logged.has(tokens));
  const excused = unlogged.filter((exchange) => cutOff(exchange, history));
  const counted = exchanges.filter((exchange) => !excused.includes(exchange));

  const faults: Verdict['faults'] = occurrences.flatMap((occurrence) => {
    const found = faultsOf(occurrence, history, counted);
    return FAULTS.filter((fault) => found[fault]).map((fault) => ({ fault, id: occurrence.id }));
  });
  // Runs of earlier trials have all ended.
  for (const id of new Set(exchanges.map((exchange) => exchange.id)))
    if (!occurrences.some((each) => each.id === id)) faults.push({ fault: 'askedAfterEnd', id });
  if (history.defaultModelChanged) faults.push({ fault: 'defaultModelChanged' });

  const records = occurrences.flatMap((occurrence) => occurrence.records);
  const counts = {
    occurrences: occurrences.length,
    subagents: logs.filter((log) => log.isSubagent).length,
    goalRounds: ofType(events, 'user/message').filter(({ data }) => data.source?.goalId).length,
    jobs: ofType(events, 'job/registered').length,
    requests: exchanges.length,
    answersCutOff: excused.length,
    tokensRecorded: sum(records.map(tokensOf)),
    tokensReported: sum(counted.map(({ tokens }) => tokens ?? 0)),
    carriedOn: records.filter((run) => run.carriedOn).length,
    interrupted: records.filter((run) => run.state === 'interrupted').length,
    stoppedAtLimit: records.filter((run) => run.reason === 'run-token-limit').length,
  };
  return { faults, counts };
}

function faultsOf(
  { id, plot, writes, records }: Occurrence,
  { logs, exchanges, hostDownAt }: History,
  counted: Exchange[],
): Partial<Record<(typeof FAULTS)[number], boolean>> {
  // A prompt to carry on does not hold the instruction. A fork's log does, as inherited history.
  const deliveries = logs.flatMap(({ isSubagent, events }) =>
    ofType(isSubagent ? [] : events, 'user/message')
      .filter(({ data }) => textOf(data).includes(instructionOf(id, plot)))
      .map(() => events),
  );
  const [log = []] = deliveries;
  const asked = exchanges.filter((exchange) => exchange.id === id);
  const reported = sum(counted.map((each) => (each.id === id ? (each.tokens ?? 0) : 0)));
  const finished =
    plot === 'runaway'
      ? reported + estimatedIn(records) >= RUNAWAY_LIMIT
      : ofType(log, 'turn/end').at(-1)?.data.reason.kind === 'completed' &&
        textOf(ofType(log, 'assistant/message').at(-1)?.data.message) === resultOf(id);

  const [run] = records;
  const showsEnd =
    plot === 'runaway'
      ? run?.state === 'failed' && run.reason === 'run-token-limit'
      : run?.state === 'done' && run.answer === resultOf(id);
  const queued = ofType(log, 'agent/inbox/spliced').map(({ data }) =>
    data.target === 'next-turn' ? (data.inserted?.length ?? 0) - (data.removedCount ?? 0) : 0,
  );
  // A record's times are whole milliseconds.
  const endedAt = Date.parse(run?.finishedAt ?? '') + 1;
  return {
    lost: deliveries.length === 0,
    twice: deliveries.length > 1 || asked.filter(({ opens }) => opens).length > 1,
    unfinished: !finished && !(writes && hostDownAt !== null),
    misreported: records.length !== 1 || !(finished ? showsEnd : run?.state === 'interrupted'),
    askedAfterEnd: asked.some(({ askedAt }) => askedAt > endedAt),
    miscounted: sum(records.map(tokensOf)) !== reported,
    stranded: sum(queued) !== 0,
  };
}

/**
 * Whether DSH had cause not to log an answer, which leaves its tokens known to the model alone. That
 * is so for the last request of each agent before the host died, and for those of a run being stopped.
 */
function cutOff(exchange: Exchange, { occurrences, exchanges, hostDownAt }: History): boolean {
  const lastBeforeKill = exchanges.findLast(
    ({ conversationId, askedAt }) =>
      conversationId === exchange.conversationId && askedAt < (hostDownAt ?? -Infinity),
  );
  const ofRun = exchanges.filter(({ id }) => id === exchange.id);
  const spent = sum(ofRun.slice(0, ofRun.indexOf(exchange)).map(({ tokens }) => tokens ?? 0));
  const isStopped = occurrences.some(
    ({ id, plot, records }) =>
      id === exchange.id && plot === 'runaway' && spent + estimatedIn(records) >= RUNAWAY_LIMIT,
  );
  return exchange === lastBeforeKill || isStopped;
}

const ofType = (events: LogEvent[], wanted: string) => events.filter(({ type }) => type === wanted);
const sum = (numbers: number[]): number => numbers.reduce((all, each) => all + each, 0);
const tokensOf = ({ tokens, estimatedTokens }: Occurrence['records'][number]) =>
  tokens.input + tokens.output + tokens.cached - estimatedTokens;
const estimatedIn = (records: Occurrence['records']) =>
  sum(records.map((run) => run.estimatedTokens));
const textOf = (message?: { content: { text?: string }[] }): string =>
  message?.content.map(({ text }) => text ?? '').join('') ?? '';
