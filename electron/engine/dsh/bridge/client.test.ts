import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { askForToken } from '../connect';
import { bridgeFile, bridgeFolder } from './folder';

test("the bridge's key goes to no listener that the bridge has not announced", async () => {
  const home = mkdtempSync(join(tmpdir(), 'belfry-bridge-'));
  let requests = 0;
  const listener = createServer((_request, response) => {
    requests += 1;
    response.end(JSON.stringify({ bridge: 'done', output: 'the-token' }));
  });
  onTestFinished(() => {
    listener.close();
    rmSync(home, { recursive: true });
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${listener.address().port}`;
  const hosts = join(bridgeFolder(home), 'hosts');
  mkdirSync(hosts, { recursive: true });
  writeFileSync(bridgeFile(home), '');
  utimesSync(bridgeFile(home), 0, 0);

  expect([await askForToken(origin, home), requests]).toEqual([null, 0]);
  writeFileSync(join(hosts, String(process.pid)), origin);
  expect([await askForToken(origin, home), requests]).toEqual(['the-token', 1]);
});
