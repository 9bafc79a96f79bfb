import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wholeTrace } from '../tree';
import { logEventSchema } from './events';
import { foldEvent, startTracing } from './trace';

type Raw = [type: string, data?: unknown];

const OURS = 'ours';
const message = (rpcId: string, id = rpcId) => ({ id, source: { kind: 'user', rpcId } });
const splice = (start: number, change: object, target = 'next-turn'): Raw => [
  'agent/inbox/spliced',
  { target, start, inserted: [], ...change },
];
const queue = (rpcId: string, start = 0, id = rpcId) =>
  splice(start, { inserted: [message(rpcId, id)] });
const begin = (rpcId: string): Raw[] => [
  ['turn/start'],
  splice(0, { removedCount: 1 }),
  ['step/start'],
  ['user/message', message(rpcId)],
];
const say = (text: string, usage = {}): Raw => [
  'assistant/message',
  { message: { content: [{ type: 'text', text }], source: { provider: 'p', model: 'm' } }, usage },
];
const end = (kind = 'completed', more = {}): Raw => ['turn/end', { reason: { kind, ...more } }];
const toolUse = (name: string, text: string, isError = false): Raw[] => [
  ['tool/call', { callId: 'c', name, arguments: '{}' }],
  ['tool/result', { message: { toolCallId: 'c', content: [{ type: 'text', text }], isError } }],
];

const eventsOf = (log: Raw[]) =>
  log.map(([type, data], seq) => logEventSchema.parse({ type, data, seq, time: 1000 + seq }));
const fold = (log: Raw[]) => eventsOf(log).reduce(foldEvent, startTracing(OURS));
const ourTurn = (...log: Raw[]) =>
  wholeTrace(fold([queue(OURS), ...begin(OURS), ...log]), [], true);

test('follows a prompt through any queue, from any earlier start, with any overlap', () => {
  const action = fc.record({
    kind: fc.constantFrom('theirs', 'theirs', 'ours', 'remove', 'run'),
    at: fc.nat(9),
  });
  fc.assert(
    fc.property(fc.array(action, { maxLength: 30 }), fc.nat(), fc.nat(), (actions, from, again) => {
      // A plain model of DSH's queue, which writes the log and knows the truth.
      const waiting: { id: string; rpcId: string }[] = [];
      const log: Raw[] = [];
      let truth: object = { stage: 'absent' };
      let latest = { id: '', seq: 0 };
      actions.forEach(({ kind, at }, count) => {
        const id = `item-${count}`;
        if (kind === 'theirs' || kind === 'ours') {
          const index = at % (waiting.length + 1);
          const rpcId = kind === 'ours' ? OURS : id;
          if (kind === 'ours') [latest, truth] = [{ id, seq: log.length }, { stage: 'queued' }];
          waiting.splice(index, 0, { id, rpcId });
          log.push(queue(rpcId, index, id));
        } else if (waiting.length > 0) {
          const index = kind === 'run' ? 0 : at % waiting.length;
          const item = waiting.splice(index, 1)[0]!;
          if (kind === 'run') log.push(...begin(item.rpcId), say(item.id), end());
          else log.push(splice(index, { removedCount: 1, outcome: 'canceled' }));
          if (item.id !== latest.id) return;
          truth = kind === 'run' ? { stage: 'seen', answer: item.id } : { stage: 'withdrawn' };
        }
      });
      const page = eventsOf(log).slice(from % (latest.seq + 1));
      const cut = again % (page.length + 1);
      const heard = [...page.slice(0, cut), ...page.slice(Math.floor(cut / 2))];
      expect(heard.reduce(foldEvent, startTracing(OURS))).toMatchObject({
        turn: 'none',
        trace: { ...truth, itemId: latest.id || null, shared: false },
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a turn that is cut before the model saw the prompt leaves it claimed', () => {
  const { trace } = fold([queue(OURS), ...begin(OURS).slice(0, 2), end('interrupted')]);
  expect(trace).toMatchObject({ stage: 'claimed', end: { kind: 'interrupted' }, model: null });
});

test('a later turn changes nothing, whoever starts it', () => {
  const first = [say('ours', { inputTokens: 5, cacheWriteTokens: 2, cacheReadTokens: 9 }), end()];
  const notice = splice(0, { inserted: [{ id: 'n', source: { kind: 'plugin' } }] });
  const later = [notice, ...begin('other'), ...toolUse('bash', 'x'), say('later'), end('aborted')];
  expect(ourTurn(...first, ...later)).toEqual(ourTurn(...first));
  expect(ourTurn(...first).usage).toEqual({ input: 7, output: 0, cached: 9 });
});

test("DSH's own messages do not make a turn shared", () => {
  expect(ourTurn(['user/message', { id: 'n', source: { kind: 'plugin' } }]).shared).toBe(false);
});

test('a prompt that the user moves into their own turn is shared', () => {
  const { trace } = fold([
    queue('theirs'),
    ...begin('theirs'),
    queue(OURS),
    splice(0, { removedCount: 1, outcome: 'canceled' }),
    splice(0, { inserted: [message(OURS)] }, 'next-step'),
    splice(0, { removedCount: 1 }, 'next-step'),
    ['user/message', message(OURS)],
  ]);
  expect(trace).toMatchObject({ stage: 'seen', shared: true, end: null });
});

test('an unknown or malformed event is only a sign of life', () => {
  const odd: Raw[] = [['plugin/new', 1], ['constructor'], ['assistant/message', { message: 3 }]];
  expect(ourTurn(...odd)).toEqual({ ...ourTurn(), lastEventAt: 1007 });
});

describe('the end of a turn', () => {
  test.each([
    [end('blocked'), { kind: 'blocked' }],
    [end('aborted', { reason: { kind: 'disposed' } }), { kind: 'interrupted' }],
    [end('error', { error: { code: 'RATE_LIMIT' } }), { kind: 'error', cause: 'rate-limit' }],
    [end('error', { error: { code: 'MISSING_CREDENTIAL' } }), { cause: 'bad-key' }],
    [end('invented'), { kind: 'error', cause: 'model-error', message: 'invented' }],
    [['turn/end', 'nonsense'] as Raw, { kind: 'error' }],
  ])('%j', (event, expected) => expect(ourTurn(event).end).toMatchObject(expected));
});

test.each([
  ['completed', 'done'],
  ['killed', 'stopped'],
  ['failed', 'failed'],
])('a job that is %s shows as %s', (status, state) => {
  const [, result] = toolUse('bash', 'started background job bash-1');
  const call: Raw = ['tool/call', { callId: 'c', name: 'bash', arguments: '{"command":"make"}' }];
  const { work } = ourTurn(call, result!, end(), ['job/settled', { jobId: 'bash-1', status }]);
  expect(work).toMatchObject([{ kind: 'job', label: 'make', state }]);
});

describe('a tool call', () => {
  const marker = '[sandbox: file access denied under read-only mode]';
  test.each([
    [`${marker}\nis only quoted in this file`, false, { failed: 0, denied: 0 }],
    ['[1, 2, 3]', false, { failed: 0, denied: 0 }],
    ['slow\n[timed out after 60000ms]', false, { failed: 1, denied: 0 }],
    [`no\n${marker}\n[exit code: 1]`, false, { failed: 1, denied: 1 }],
    ['Error: the user rejected tool "x"', true, { failed: 1, denied: 1 }],
  ])('%j', (output, isError, tally) => {
    expect(ourTurn(...toolUse('bash', output, isError)).tools).toEqual({ calls: 1, ...tally });
  });
});
