import { tmpdir } from 'node:os';
import { afterAll, expect, test } from 'vitest';
import { createCli } from '../../e2e/rig/cli';

const cli = createCli();
afterAll(() => cli.close());

test('sets, edits and clears a verify command, and refuses one for a reminder', async () => {
  await cli.serve('--no-bridge');
  const add = ['add', '--name=Fix', '--prompt=Fix', '--when=every 1000h', '--verify=npm test'];
  const { id, verify } = await cli.json(...add, '--workspace', tmpdir());
  expect(verify).toEqual({ command: 'npm test', timeoutSeconds: 600, fixes: 2 });
  expect(await cli.json('edit', id, '--verify-timeout=1h', '--verify-fixes=0')).toMatchObject({
    verify: { command: 'npm test', timeoutSeconds: 3600, fixes: 0 },
  });
  expect((await cli.json('edit', id, '--no-verify')).verify).toBeNull();
  expect((await cli.run(['edit', id, '--verify-fixes=1'])).stderr).toContain('--verify: ');
  expect((await cli.run([...add, '--notify-only'])).stderr).toContain('no work to verify');
});
