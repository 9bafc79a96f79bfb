// The built command line against `belfry serve`, from elsewhere and on a chosen port.
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { listening, startForward, startHttpsProxy } from '../rig/browser';
import { createCli, type Cli } from '../rig/cli';
import { reminder } from '../rig/drafts';

let cli: Cli;
beforeEach(() => void (cli = createCli()));
afterEach(() => cli.close());

async function takenPort() {
  const other = await listening(createServer((_request, response) => response.end('Hello')));
  onTestFinished(other.stop);
  return other;
}

async function freePort() {
  const { port, stop } = await takenPort();
  stop();
  return port;
}

test('BELFRY_URL and BELFRY_TOKEN reach an engine, and each mistake is named', async () => {
  const served = await cli.serve();
  await served.call('tasks.create', reminder('Tea'));
  const [forward, proxy] = [
    await startForward(served.url),
    await startHttpsProxy(served.url, cli.folder),
  ];
  onTestFinished(() => [forward, proxy].forEach(({ stop }) => stop()));
  const run = (BELFRY_URL: string, args = ['list'], more = {}) =>
    cli.run(args, {
      env: { BELFRY_HOME: cli.folder, BELFRY_URL, BELFRY_TOKEN: served.token, ...more },
    });
  const [near, secure] = [`localhost:${forward.port}`, `https://localhost:${proxy.port}/`];

  expect((await run(near)).stdout).toContain('Tea');
  const trusting = { NODE_EXTRA_CA_CERTS: proxy.certificate };
  expect((await run(secure, ['list'], trusting)).stdout).toContain('Tea');
  expect((await run(near, ['web'])).stdout).toContain(`http://${near}/#/inbox?login=`);

  expect((await run(secure)).stderr).toContain('SELF_SIGNED');
  expect((await run(near, ['list'], { BELFRY_TOKEN: 'old' })).stderr).toContain('a valid token');
  expect((await run(`localhost:${(await takenPort()).port}`)).stderr).toContain('is not Belfry');
  expect((await run(near, ['backup', 'all.tar.gz'])).stderr).toContain("the engine's machine");
  expect((await run(near, ['import', 'tasks.json'])).stderr).toContain('full path');
});

test('a chosen port is kept, a taken one is refused, and a lost one is told of', async () => {
  const taken = await takenPort();
  await expect(cli.serve('--port', `${taken.port}`)).rejects.toThrow('cannot listen on port');
  const first = await freePort();
  let served = await cli.serve('--port', `${first}`);
  expect(served.url).toBe(`http://127.0.0.1:${first}`);

  expect((await cli.run(['web', '--port', `${taken.port}`])).stderr).toContain('cannot listen');
  const second = await freePort();
  expect((await cli.json('web', '--port', `${second}`)).url).toContain(`:${second}/`);
  await cli.json('config', 'set', 'webUrl', 'belfry.test');
  await served.kill();
  served = await cli.serve();
  expect(served.url).toBe(`http://127.0.0.1:${second}`);

  await served.kill();
  const holder = createServer().listen(second, '127.0.0.1');
  onTestFinished(() => void holder.close());
  served = await cli.serve();
  await vi.waitFor(() =>
    expect(served.output()).toMatch(/ready.*\n.*Notice: Belfry listens on another port/),
  );
});

test('serve logs one line for an outcome, without its words', async () => {
  const served = await cli.serve();
  const { id } = await served.call('tasks.create', reminder('Tea', { prompt: 'Oolong' }));
  const run = await served.call('tasks.run', { id });
  await vi.waitFor(() => expect(served.output()).toContain(run.id), 10_000);
  await served.call('runs.markRead');
  await served.kill('SIGTERM');
  const lines = served
    .output()
    .split('\n')
    .filter((line) => line.includes(run.id));
  expect(lines).toEqual([expect.stringMatching(/^\S+Z {2}Done: Tea {2}\[/)]);
  expect(served.output()).not.toContain('Oolong');
});
