import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { Host } from '../host';
import type { Dialect, Watcher } from './dialect';
import { PromptFollower } from './follower';
import { logEventSchema } from './log/events';

type Raw = [type: string, data?: unknown];

const turnOn = (source: object, ...events: Raw[]): Raw[] => [
  ['agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [{ id: 'm', source }] }],
  ['turn/start'],
  ['agent/inbox/spliced', { target: 'next-turn', start: 0, removedCount: 1 }],
  ['user/message', { id: 'm', source }],
  ...events,
  ['turn/end', { reason: { kind: 'completed' } }],
];
const BETWEEN_ROUNDS = turnOn({ kind: 'user', rpcId: 'ours' }, [
  'goal/change',
  { goal: { id: 'goal', objective: 'Dig', phase: 'active' } },
]);

test.concurrent.each<[string, Raw[], string]>([
  ['has only loaded the conversation', [['session/end-seed']], 'interrupted'],
  ['drives the next round', turnOn({ kind: 'goal', goalId: 'goal' }), 'completed'],
])('a goal found between two rounds, on a host that then %s', async (_, later, kind) => {
  const log = [...BETWEEN_ROUNDS, ...later].map(([type, data], seq) =>
    logEventSchema.parse({ type, data, seq, time: 1000 + seq }),
  );
  const newest = { events: log.splice(0, BETWEEN_ROUNDS.length), projections: {}, older: null };
  const watch = async (_id: string, watcher: Watcher) => {
    void sleep(100).then(() => log.forEach((event) => watcher.onEvent(event)));
    return { newest, loaded: true, requests: () => [], jobs: () => [], close() {} };
  };
  const follower = new PromptFollower(
    { conversationId: 'root', requestId: 'ours', after: 0 },
    {
      host: {} as Host,
      dialect: { logsSubagents: true, watch } as unknown as Dialect,
      sessions: async () => [],
      onChange() {},
    },
  );
  await follower.start();
  follower.close();
  expect(follower.trace.end).toEqual({ kind });
});
