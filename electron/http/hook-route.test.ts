import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startEventKit } from '../../e2e/rig/events';
import { filesShowing } from '../../e2e/rig/secret-key';
import type { TaskDraft } from '../../shared/commands/tasks';
import { LIMITS } from '../../shared/limits';
import { backUp } from '../engine/store/backup/backup';
import { restore } from '../engine/store/backup/restore';
import { startGateway } from './gateway';

const kit = await startEventKit();
let gateway = await startGateway(kit.local.engine);
afterAll(() => gateway.close().then(kit.stop));

async function post(url: string, headers: Record<string, string>, body: string | Buffer = '') {
  const sent = request(url, { method: 'POST', headers, agent: false }).end(body);
  const [response] = (await once(
    sent.on('error', () => {}),
    'response',
  )) as [IncomingMessage];
  const { value, problem } = (await json(response)) as {
    value?: object;
    problem?: { message: { en: string } };
  };
  return { status: response.statusCode, ...value, problem: problem?.message.en };
}

async function hooked(more: Partial<TaskDraft> = {}, events: string[] = [], on = kit) {
  const id = await on.add('manual', on.folder(), more);
  const { url, token } = await on.local.call('hooks.make', { id, events });
  const bearer = { authorization: `Bearer ${token}` };
  return {
    id,
    url,
    bearer,
    token: token!,
    inputs: async () => (await on.records(id)).map(({ input }) => input),
    send: (body: string | Buffer, headers = {}) => post(url, { ...bearer, ...headers }, body),
    /** With the headers that GitHub documents. */
    github(
      event: string,
      delivery: string,
      body: string,
      { secret = token!, type = 'application/json' } = {},
    ) {
      const signature = createHmac('sha256', secret).update(body).digest('hex');
      const headers = {
        host: 'tunnel.example',
        'content-type': type,
        'x-github-event': event,
        'x-github-delivery': delivery,
        'x-hub-signature-256': `sha256=${signature}`,
      };
      return post(url, headers, body);
    },
  };
}

test('any body becomes the input of a run', async () => {
  const hook = await hooked();
  for (const body of ['\uFEFF构建\r\nfailed', '', Buffer.from([0x61, 0, 0xff, 0x62])])
    expect(await hook.send(body)).toMatchObject({ status: 202, outcome: 'started' });
  expect(await hook.inputs()).toEqual(['构建\nfailed', null, 'a\uFFFD\uFFFDb']);
});

test('a token starts its own task, opens nothing else, and is nowhere on disk', async () => {
  const [hook, other] = [await hooked(), await hooked()];
  for (const url of [
    other.url,
    `${gateway.url}/hooks/none`,
    `${gateway.url}/api/v1/status`,
    `${gateway.url}/mcp`,
  ])
    expect(await post(url, hook.bearer)).toMatchObject({ status: 401 });
  expect(await post(hook.url, {})).toMatchObject({ status: 401 });
  expect(await other.inputs()).toEqual([]);
  expect(await hook.send('mine')).toMatchObject({ status: 202 });
  expect(filesShowing(kit.local.home, hook.token)).toEqual([]);
});

test('renewing and removing end the old token at once', async () => {
  const { id, url, send, token: old } = await hooked();
  expect(await kit.local.call('hooks.make', { id })).toMatchObject({ url, token: old });
  const { token } = await kit.local.call('hooks.make', { id, renew: true });
  const renewed = { authorization: `Bearer ${token}` };
  expect([await send(''), await send('', renewed)]).toMatchObject([
    { status: 401 },
    { status: 202 },
  ]);
  await kit.local.call('hooks.remove', { id });
  expect(await send('', renewed)).toMatchObject({ status: 401 });
});

test("GitHub's deliveries are checked and filtered", async () => {
  const hook = await hooked({}, ['Workflow_Run.failure', 'issues.opened']);
  const ci = (conclusion: string) =>
    JSON.stringify({ action: 'completed', workflow_run: { conclusion } });
  const opened = '{"action":"opened","title":"a & b"}';
  const form = String(new URLSearchParams({ payload: opened }));
  expect([
    await hook.github('ping', '1', '{}'),
    await hook.github('workflow_run', '2', ci('success')),
    await hook.github('workflow_run', '3', ci('failure'), { secret: 'mistyped' }),
    await hook.github('workflow_run', '3', ci('failure')),
    await hook.github('issues', '4', form, { type: 'application/x-www-form-urlencoded' }),
  ]).toMatchObject([
    { status: 200, outcome: 'ping' },
    { status: 200, outcome: 'filtered' },
    { status: 401 },
    { status: 202 },
    { status: 202 },
  ]);
  expect(await hook.inputs()).toEqual([
    `Event: workflow_run\n\n${ci('failure')}`,
    `Event: issues\n\n${opened}`,
  ]);
});

test('the address, the token and the delivery ids outlive a restart', async () => {
  const hook = await hooked();
  const first = await hook.github('push', 'same', '{}');
  await kit.local.restart(() => gateway.close());
  gateway = await startGateway(kit.local.engine);
  expect(await hook.github('push', 'same', '{}')).toEqual({
    ...first,
    status: 200,
    outcome: 'repeated',
  });
  expect(await hook.github('push', 'other', '{}')).toMatchObject({ status: 202 });
  expect(await hook.inputs()).toHaveLength(2);
});

test.each([
  ['skip', 1],
  ['queue', LIMITS.unfinishedRunsOfTask],
] as const)('under %s, each event of a burst is in exactly one run', async (overlap, runs) => {
  const hook = await hooked({ overlap });
  const bodies = Array.from({ length: 120 }, (_, index) => `<${index}>`);
  const answers = await Promise.all(bodies.map((body) => hook.send(body)));
  expect(answers.filter(({ status }) => status !== 202)).toEqual([]);
  const inputs = await hook.inputs();
  expect(inputs).toHaveLength(runs);
  expect(inputs.join().match(/<\d+>/g)?.toSorted()).toEqual(bodies.toSorted());
});

test('past a limit, the sender and the user are told, and nothing starts', async () => {
  const hook = await hooked({}, ['push']);
  for (const length of [LIMITS.inputLength + 1, LIMITS.requestBytes + 1])
    expect(await hook.send('x'.repeat(length), { connection: 'keep-alive' })).toMatchObject({
      status: 413,
    });
  expect(kit.local.engine.notices.all().filter(({ taskId }) => taskId === hook.id)).toHaveLength(1);
  expect(await hook.send('x'.repeat(LIMITS.inputLength))).toMatchObject({ status: 202 });

  const pings = Array.from({ length: LIMITS.hookRequestsPerMinute }, () =>
    hook.github('ping', '1', ''),
  );
  const refused = (await Promise.all(pings)).filter(({ status }) => status !== 200);
  expect(refused[0]).toMatchObject({
    status: 429,
    problem: expect.stringContaining('300 requests'),
  });
  expect(await hook.inputs()).toHaveLength(1);
});

test('with no key to seal it, a token is shown once and works only as a bearer', async () => {
  const bare = await startEventKit({ keys: {} });
  const own = await startGateway(bare.local.engine);
  onTestFinished(() => own.close().then(bare.stop));
  const hook = await hooked({}, [], bare);
  expect(await hook.send('')).toMatchObject({ status: 202 });
  expect(await hook.github('push', '1', '{}')).toMatchObject({
    status: 503,
    problem: expect.stringContaining('BELFRY_SECRET_KEY'),
  });
  expect(await bare.local.call('hooks.make', { id: hook.id })).toMatchObject({ token: null });
  expect(filesShowing(bare.local.home, hook.token)).toEqual([]);
});

test('a restore brings back no token that was renewed or removed since the backup', async () => {
  const [renewed, removed, kept] = [await hooked(), await hooked(), await hooked()];
  const { home, call } = kit.local;
  const file = join(kit.folder(), 'backup.tar.gz');
  await backUp(home, file, {});
  const { token } = await call('hooks.make', { id: renewed.id, renew: true });
  await call('hooks.remove', { id: removed.id });
  await kit.local.restart(() => gateway.close().then(() => restore(home, file, {})));
  gateway = await startGateway(kit.local.engine);

  expect([
    await renewed.send(''),
    await removed.send(''),
    await kept.send(''),
    await renewed.send('', { authorization: `Bearer ${token}` }),
  ]).toMatchObject([{ status: 401 }, { status: 401 }, { status: 202 }, { status: 202 }]);
  expect(await renewed.github('push', '1', '{}')).toMatchObject({ status: 503 });
  const told = kit.local.engine.notices.all().filter(({ id }) => id.startsWith('hook-restored'));
  expect(told).toMatchObject([{ taskId: renewed.id }]);
});
