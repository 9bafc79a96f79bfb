// Runs the manual's commands in a real shell, against `belfry serve` on a clock that can be moved.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, vi } from 'vitest';
import { isLanding } from '../../shared/landing';
import { isOpen, type Run } from '../../shared/run';
import { BELFRY_BIN, createCli } from '../rig/cli';
import { makeScratch, startRealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModelOptions } from '../rig/scripted-model';

const MANUAL = readFileSync(join(import.meta.dirname, '../../docs/recipes.md'), 'utf8');
const CLOCK = join(import.meta.dirname, '../screenshots/shifted-clock.cjs');

/** The blocks of commands under each heading. */
export const RECIPES: Record<string, string[]> = Object.fromEntries(
  MANUAL.split(/^## /m)
    .slice(1)
    .map((section) => [
      section.split('\n')[0],
      [...section.matchAll(/^```sh\n([^]*?)^```/gm)].map(([, block]) => block),
    ]),
);

export async function startRecipesKit(script: ScriptedModelOptions) {
  const root = makeScratch('belfry-recipes-');
  const shift = join(root, 'clock-shift');
  writeFileSync(shift, '0');
  writeFileSync(join(root, 'belfry'), `#!/bin/sh\nexec node '${BELFRY_BIN}' "$@"\n`, {
    mode: 0o755,
  });

  const home = join(root, 'data');
  // The recipes' nights are off-peak in this zone.
  const user = {
    TZ: 'Asia/Shanghai',
    HOME: root,
    SHELL: '/bin/sh',
    LC_ALL: 'C.UTF-8',
    BELFRY_HOME: home,
  };
  const model = await startScriptedModel(script);
  const host = await startRealHost({ model, preload: CLOCK, env: { CLOCK_SHIFT_FILE: shift } });
  const env = { ...user, CLOCK_SHIFT_FILE: shift, NODE_OPTIONS: `--require "${CLOCK}"` };
  const cli = createCli({ home, host, env });
  let served = await cli.serve();
  afterAll(async () => {
    await cli.close();
    await Promise.all([host.stop(), model.stop()]);
    rmSync(root, { recursive: true });
  });

  return {
    root,
    model,
    folder: () => host.makeFolder(),
    call: (name: string, input?: object) => served.call(name, input),
    /** Throws unless every command succeeds. */
    async shell(commands: string | undefined, cwd: string, variables = {}) {
      const PATH = [root, process.env.PATH].join(delimiter);
      const options = { cwd, env: { ...user, PATH, ...variables }, extendEnv: false };
      return (await execa('sh', ['-euc', commands ?? 'false'], options)).stdout;
    },
    /** Moves the clock to just before the task's next start, and gives that run once it has ended. */
    async whenDue(name: string): Promise<Run> {
      const { id, nextDueAt } = (await served.call('tasks.list', { search: name })).items[0];
      await served.kill('SIGTERM');
      writeFileSync(`${shift}.new`, String(Date.parse(nextDueAt) - Date.now() - 1000));
      renameSync(`${shift}.new`, shift);
      served = await cli.serve();
      return vi.waitFor(
        async () => {
          const [run] = (await served.call('runs.list', { taskId: id, limit: 1 })).items;
          expect(run).toMatchObject({ trigger: 'schedule', dueAt: nextDueAt });
          expect(isOpen(run) || isLanding(run), JSON.stringify(run)).toBe(false);
          return run;
        },
        { timeout: 90_000, interval: 100 },
      );
    },
  };
}
