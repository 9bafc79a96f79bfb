// Connecting, logging in and losing the host.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { connectHost, logIn, LoginNeeded } from '../../electron/engine/dsh/connect';
import { HostGone } from '../../electron/engine/dsh/host';
import { DAY } from '../../shared/time';
import { startLocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startRelay } from '../rig/relay';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { bash, ESCALATE, newConversation, PRO, runPrompt, track } from './host-kit';

let model: ScriptedModel;
let dsh: RealHost;

beforeAll(async () => {
  model = await startScriptedModel();
  dsh = await startRealHost({ model });
});
afterAll(() => Promise.all([dsh.stop(), model.stop()]));

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function newRelay() {
  const relay = await startRelay(dsh);
  onTestFinished(relay.stop);
  return relay;
}

test.each([200, 404, 500])('a server that answers all with %i is not DSH', async (status) => {
  const origin = await listen(createServer((_, reply) => reply.writeHead(status).end('{}')));
  await expect(connectHost({ origin })).rejects.toBeInstanceOf(HostGone);
  await expect(logIn(origin, 'token')).rejects.toBeInstanceOf(HostGone);
});

test('a host wants a login, which outlives it and not its secret', async () => {
  const origin = dsh.url;
  await expect(connectHost({ origin })).rejects.toBeInstanceOf(LoginNeeded);
  await expect(logIn(origin, 'stale')).rejects.toBeInstanceOf(LoginNeeded);

  const cookie = await logIn(origin, new URL(dsh.loginUrl).searchParams.get('token')!);
  expect((Date.parse(cookie.expiresAt) - Date.now()) / DAY).toBeCloseTo(30);
  await dsh.restart();
  (await connectHost({ origin, cookie })).close();
  await dsh.forgetLogins();
  await expect(connectHost({ origin, cookie })).rejects.toBeInstanceOf(LoginNeeded);
});

test('sending to a conversation that is followed costs one call', async () => {
  const { url, calls } = await newRelay();
  const host = await connectHost({ ...dsh.address, origin: url });
  const id = await newConversation(host, dsh.workspace);
  const run = await track(host, id);

  calls.length = 0;
  await run.send('[[stall]]');
  await model.waitForRequest((request) => request.conversationId === id);
  expect(calls).toEqual(['/api/session/prompt']);
  host.close();
});

test('a prompt is found even if a crash left the log shorter than its stored position', async () => {
  const host = await connectHost(dsh.address);
  const id = await newConversation(host, dsh.workspace);
  const { requestId, trace } = await runPrompt(host, id, '[[say:found]]');
  expect((await track(host, id, requestId, 1000)).follower.trace).toEqual(trace);
  host.close();
});

test('a run with an approval and a pinned model is found again after its connection is cut', async () => {
  const relay = await newRelay();
  const belfry = await startLocalEngine(relay);
  onTestFinished(() => belfry.stop());
  const prompt = `${bash('touch approved', ESCALATE)} [[say:Saved.]]`;
  const { id, requests } = await belfry.until(
    await belfry.start(prompt, { model: PRO }),
    'needs-you',
  );
  expect(belfry.engine.link.status).toMatchObject({ state: 'connected', dialect: '0.2' });

  // DSH drops a client that sleeps. The run is found again, with its approval.
  const before = belfry.engine.link.host;
  relay.cut();
  await vi.waitUntil(() => ![null, before].includes(belfry.engine.link.host), 30_000);
  expect((await belfry.until({ id }, 'needs-you')).requests).toEqual(
    requests.map((request) => ({ ...request, deniedAt: expect.any(String) })),
  );
  await belfry.call('runs.answer', { id, request: requests[0]!.id, answer: { kind: 'approve' } });

  expect(await belfry.ended({ id })).toMatchObject({
    state: 'done',
    attention: null,
    answer: 'Saved.',
    model: PRO,
  });
  expect(existsSync(join(dsh.workspace, 'approved'))).toBe(true);
  expect(model.requests.filter((each) => each.prompt.includes(prompt))).toHaveLength(2);
  expect(await belfry.run('Unpinned.')).toMatchObject({ model: { model: 'deepseek-flash' } });
});

test('a frozen host is given up, by an unanswered call or by a follower that only waits', async () => {
  const patient = await connectHost(dsh.address);
  const id = await newConversation(patient, dsh.workspace);
  patient.close();
  const calling = await connectHost({ ...dsh.address, timeoutMs: 3000 });
  const waiting = await connectHost({ ...dsh.address, timeoutMs: 3000 });
  await track(waiting, id);
  await dsh.kill('SIGSTOP');
  await Promise.all([
    expect(calling.presets()).rejects.toBeInstanceOf(HostGone),
    once(waiting.gone, 'abort'),
  ]);
  expect(calling.gone.aborted).toBe(true);
});
