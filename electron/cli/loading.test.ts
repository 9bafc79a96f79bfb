import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createCli } from '../../e2e/rig/cli';

const cli = createCli();
afterAll(() => cli.close());

const PROBE = `process.on('exit', () => console.error('zod:', '__zod_globalRegistry' in globalThis));`;

test('the commands that scripts call in loops start without zod', async () => {
  const probe = join(cli.folder, 'probe.cjs');
  writeFileSync(probe, PROBE);
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` };
  const stderrOf = async (...args: string[]) => (await cli.run(args, { env })).stderr;

  for (const name of ['status', 'list', 'runs'])
    expect(await stderrOf(name)).toContain('zod: false');
  expect(await stderrOf('next', '0 9 * * *')).toContain('zod: false');
  expect(await stderrOf('channel', '--help')).toContain('zod: true');
});
