// What only Linux can show of the command line: signals, and no display. The rest is beside it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createCli } from '../rig/cli';

const cli = createCli();
afterAll(() => cli.close());

test('says that there is no display', async () => {
  const headless = await cli.run([], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
  expect(headless).toMatchObject({ code: 1, stderr: expect.stringContaining('belfry serve') });
});

test('dies with its parent, gives no token to whoever takes its port, and moves on', async () => {
  const served = await cli.serve();
  await served.kill('SIGKILL');
  const seen: string[] = [];
  const other = createServer((request, response) => {
    seen.push(JSON.stringify([request.url, request.headers]));
    response.end('{"ok":true,"value":{}}');
  });
  onTestFinished(() => void other.close());
  await once(other.listen(Number(new URL(served.url).port), '127.0.0.1'), 'listening');
  expect(await cli.run(['status'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not running'),
  });
  expect(seen).toEqual([expect.not.stringContaining(served.token)]);

  const moved = await cli.serve();
  expect(moved.url).not.toBe(served.url);
  expect(await cli.json('status')).toMatchObject({ apiUrl: moved.url });
  expect(await moved.kill('SIGTERM')).toBe(0);
  expect(moved.output()).toMatch(/^Belfry is ready.*\n$/);
});

test('serves in its own process on a Node that can', async () => {
  const modern = createCli({ node: process.execPath });
  onTestFinished(() => modern.close());
  const engine = await modern.serve('--no-bridge');
  expect((await engine.call('status')).pid).toBe(engine.pid);
  expect(await engine.kill('SIGINT')).toBe(0);
  expect(engine.output()).toMatch(/^Belfry is ready.*\n$/);
});
