import { expect, test } from 'vitest';
import type { LogEvent } from '../rig/real-host';
import { instructionOf, resultOf, RUNAWAY_LIMIT, type Exchange, type Plot } from './agent';
import { judge, type History } from './judge';

const event = (type: string, data: object): LogEvent => ({ type, data, seq: 0, time: 0 });
const told = (text: string) => event('user/message', { content: [{ text }] });
const said = (text: string, totalTokens: number) =>
  event('assistant/message', { message: { content: [{ text }] }, usage: { totalTokens } });
const ended = (kind: string) => event('turn/end', { reason: { kind } });
const asked = (conversationId: string, askedAt: number, tokens: number | null): Exchange => ({
  id: 'a',
  conversationId,
  askedAt,
  opens: askedAt === 10,
  tokens,
});

/** A run that delegates, ends its turn, and gives its result once the subagent has reported. */
function soundTrial(plot: Plot = 'subagent') {
  const root = [
    told(instructionOf('a', plot)),
    said('It is under way.', 100),
    ended('completed'),
    said(resultOf('a'), 400),
    ended('completed'),
  ];
  const subagent = [said('Helped.', 200), ended('completed')];
  const record: History['occurrences'][number]['records'][number] = {
    state: 'done',
    reason: null,
    answer: resultOf('a'),
    tokens: { input: 640, output: 60, cached: 0 },
    estimatedTokens: 0,
    finishedAt: new Date(1000).toISOString(),
    carriedOn: false,
  };
  const occurrence = { id: 'a', plot, writes: false, records: [record] };
  const exchanges = [asked('root', 10, 100), asked('subagent', 20, 200), asked('root', 30, 400)];
  const history: History = {
    occurrences: [occurrence],
    logs: [
      { isSubagent: false, events: root },
      { isSubagent: true, events: subagent },
    ],
    exchanges,
    hostDownAt: null,
    defaultModelChanged: false,
  };
  return { history, root, subagent, record, occurrence, exchanges };
}

type Trial = ReturnType<typeof soundTrial>;
const faultsIn = ({ history }: Trial) => judge(history).faults.map(({ fault }) => fault);

test.each<[string, (trial: Trial) => unknown, string[]]>([
  ['nothing amiss', () => {}, []],
  ['a prompt to carry on', ({ root }) => root.splice(3, 0, told('Carry on.')), []],
  ['the history that a fork inherits', ({ root, subagent }) => subagent.unshift(...root), []],
  ['an instruction in no log', ({ root }) => root.shift(), ['lost', 'unfinished', 'misreported']],
  ['an instruction logged twice', ({ root }) => root.unshift(root[0]!), ['twice']],
  [
    'a second beginning that only the model saw',
    ({ exchanges }) => exchanges.push(asked('elsewhere', 10, null)),
    ['twice'],
  ],
  [
    'the first answer as the last',
    ({ record }) => (record.answer = 'It is under way.'),
    ['misreported'],
  ],
  [
    'two records',
    ({ occurrence, record }) => occurrence.records.push(record),
    ['misreported', 'miscounted'],
  ],
  [
    'Done with the last turn cut short',
    ({ root }) => root.splice(-1, 1, ended('interrupted')),
    ['unfinished', 'misreported'],
  ],
  [
    'a request from a subagent after the end',
    ({ exchanges }) => exchanges.push(asked('subagent', 1002, null)),
    ['askedAfterEnd'],
  ],
  [
    'a request for a run of an earlier trial',
    ({ exchanges }) => exchanges.push({ ...asked('old', 20, null), id: 'earlier' }),
    ['askedAfterEnd'],
  ],
  ['tokens left out', ({ record }) => (record.tokens.input -= 200), ['miscounted']],
  ['tokens counted twice', ({ record }) => (record.tokens.input += 100), ['miscounted']],
  [
    'a message left in the queue',
    ({ root }) => root.push(event('agent/inbox/spliced', { target: 'next-turn', inserted: [{}] })),
    ['stranded'],
  ],
  [
    'a changed default',
    ({ history }) => (history.defaultModelChanged = true),
    ['defaultModelChanged'],
  ],
])('judges %s', (_, spoil, faults) => {
  const trial = soundTrial();
  spoil(trial);
  expect(faultsIn(trial)).toEqual(faults);
});

test('only a writing run whose host was killed may be left interrupted', () => {
  const trial = soundTrial();
  trial.root.splice(-1, 1, ended('interrupted'));
  trial.record.state = 'interrupted';
  trial.occurrence.writes = true;
  expect(faultsIn(trial)).toEqual(['unfinished']);
  trial.history.hostDownAt = 40;
  expect(faultsIn(trial)).toEqual([]);
  trial.occurrence.writes = false;
  expect(faultsIn(trial)).toEqual(['unfinished']);
});

test('an answer in no log goes uncounted only as the last that a killed host asked for', () => {
  const trial = soundTrial();
  trial.exchanges.splice(2, 0, asked('subagent', 25, 800));
  expect(faultsIn(trial)).toEqual(['miscounted']);
  trial.history.hostDownAt = 22;
  expect(faultsIn(trial)).toEqual(['miscounted']);
  trial.history.hostDownAt = 28;
  expect(judge(trial.history)).toMatchObject({ faults: [], counts: { answersCutOff: 1 } });
  trial.exchanges.splice(3, 0, asked('subagent', 26, 801));
  expect(faultsIn(trial)).toEqual(['miscounted']);
});

test('a runaway must end at its limit, past which an answer may be cut off', () => {
  const trial = soundTrial('runaway');
  trial.subagent.push(said('More.', RUNAWAY_LIMIT));
  trial.exchanges.push(asked('subagent', 40, RUNAWAY_LIMIT), asked('subagent', 50, 800));
  trial.record.tokens.input += RUNAWAY_LIMIT;
  expect(faultsIn(trial)).toEqual(['misreported']);
  Object.assign(trial.record, { state: 'failed', reason: 'run-token-limit' });
  expect(faultsIn(trial)).toEqual([]);
  trial.exchanges.splice(1, 0, asked('subagent', 15, 801));
  expect(faultsIn(trial)).toEqual(['miscounted']);
});
