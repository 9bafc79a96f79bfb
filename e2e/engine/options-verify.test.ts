// The verify command, and a writing task's check, in each real DSH, with its real sandbox.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { setEntry } from '../../electron/engine/dsh/integrations/patch-file';
import type { TaskDraft } from '../../shared/commands/tasks';
import type { Run } from '../../shared/run';
import { RELEASES } from '../rig/dsh-releases';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { makeRepository } from '../rig/repository';
import { startScriptedModel } from '../rig/scripted-model';
import { bash } from './host-kit';
import { eventually } from './options-kit';

/** The scripted agent mends what the output tells it to. */
const model = await startScriptedModel({
  answer: ({ prompt, step }) => {
    if (!/<data-\w+>\nmissing: report/.test(prompt)) return undefined;
    const args = { command: 'touch report', description: 'Make it' };
    return step === 0 ? { tool: { name: 'bash', args } } : 'Mended.';
  },
});
afterAll(() => model.stop());

const promptsOf = ({ conversationId }: Run) =>
  model.requests
    .filter((request) => request.conversationId === conversationId && request.step === 0)
    .map(({ prompt }) => prompt);

const TICKING = `trap '' TERM; while :; do echo . >> ticks; sleep 0.05; done`;

async function expectStill(file: string) {
  const { size } = statSync(file);
  await sleep(600);
  expect(statSync(file).size).toBe(size);
}

describe.each(RELEASES)('DSH %s', (release) => {
  let dsh: RealHost;
  let belfry: LocalEngine;

  function draft(verify: TaskDraft['verify'], workspace = dsh.makeFolder()) {
    return { permission: 'workspace-write', target: { kind: 'new', workspace }, verify } as const;
  }
  const abilities = async () => (await belfry.engine.link.require()).askBridge('abilities', {});

  beforeAll(async () => {
    dsh = await startRealHost({ model, release });
    belfry = await startLocalEngine(dsh, {
      parentFolder: dsh.makeFolder(),
      env: { PATH: process.env.PATH, HOME: dsh.makeFolder(), SHELL: '/bin/sh' },
    });
    await belfry.call('settings.update', { language: 'en' });
  });
  afterAll(async () => {
    await belfry.stop();
    await dsh.stop();
  });

  it('runs nothing without the bridge, and runs with it', async () => {
    const task = { ...draft({ command: 'touch verified' }), check: { command: 'touch checked' } };
    const requests = model.requests.length;
    expect(await belfry.run('Work.', task)).toMatchObject({
      state: 'blocked',
      reason: 'verify-unavailable',
      sentAt: null,
    });
    expect([model.requests.length, readdirSync(task.target.workspace)]).toEqual([requests, []]);

    await belfry.call('host.setBridge', { installed: true });
    await eventually(abilities).toContain('runCommand');
    const run = await belfry.run('[[say:Finished.]]', task);
    expect(run).toMatchObject({ state: 'done', attention: null, answer: 'Finished.' });
    expect(promptsOf(run)).toEqual([expect.stringContaining('passes:\ntouch verified')]);
    const verifiedAt = statSync(join(task.target.workspace, 'verified')).mtimeMs;
    expect(Date.parse(run.finishedAt!)).toBeGreaterThanOrEqual(Math.floor(verifiedAt));
    expect(readdirSync(task.target.workspace)).toEqual(['checked', 'verified']);
  });

  it("a check that the agent can edit has the agent's rights, and keeps its state", async () => {
    const outside = join(dsh.makeFolder(), 'outside');
    const task = { ...draft(null), check: { command: 'touch check.sh && sh check.sh' } };
    const script = `echo . >> "$BELFRY_STATE_DIR/seen"; wc -l < "$BELFRY_STATE_DIR/seen"
      cat ${dsh.home}/.env; touch ${outside}`;
    writeFileSync(join(dsh.home, '.env'), '# hush');
    const { taskId: id } = await belfry.run(bash(`echo '${script}' > check.sh`), task);
    const again = async () => belfry.ended(await belfry.call('tasks.run', { id }));

    const refused = await again();
    expect(refused).toMatchObject({ state: 'failed', reason: 'check-failed' });
    expect(refused.detail).toMatch(/in the agent's sandbox[^]*No such file[^]*Read-only/);
    expect(existsSync(outside)).toBe(false);

    await belfry.call('tasks.update', { id, check: { ...task.check, sandbox: false } });
    expect(promptsOf(await again())).toEqual([expect.stringContaining('\n2\n# hush')]);
    expect(existsSync(outside)).toBe(true);
  });

  it('a check in the sandbox ends at its time limit, with all that it started', async () => {
    const task = { ...draft(null), check: { command: `(${TICKING}) & wait`, timeoutSeconds: 1 } };
    expect((await belfry.run('Work.', task)).detail).toContain('stopped after 1 s. It ran in the');
    await expectStill(join(task.target.workspace, 'ticks'));
  });

  // Later releases answer no call until every plugin has loaded.
  if (release === '0.1.0')
    it('a check waits for its sandbox while DSH is loading a slow plugin', async () => {
      const slow = 'export const apply = () => new Promise((done) => setTimeout(done, 2000))';
      await dsh.kill();
      await eventually(() => belfry.engine.link.host).toBeNull();
      await setEntry(dsh.home, 'slow', { name: `data:text/javascript,${slow}` });
      const run = await belfry.start('Work.', { ...draft(null), check: { command: 'true' } });
      await dsh.restart();
      await setEntry(dsh.home, 'slow', null);
      expect(await belfry.ended(run)).toMatchObject({ state: 'done' });
    });

  it("writes only where the agent may, also in the agent's own script", async () => {
    const outside = join(dsh.makeFolder(), 'outside');
    const task = draft({ command: 'sh test.sh', fixes: 0 });
    const run = await belfry.run(bash(`echo 'touch inside ${outside}' > test.sh`), task);
    expect(run).toMatchObject({ state: 'failed', reason: 'verify-failed' });
    expect(run.detail).toMatch(/code 1.\n.*outside/);
    expect([join(task.target.workspace, 'inside'), outside].map(existsSync)).toEqual([true, false]);

    const reading = { ...draft({ command: 'touch inside', fixes: 0 }), permission: 'read-only' };
    expect((await belfry.run('Look.', reading as TaskDraft)).reason).toBe('verify-failed');
    expect(readdirSync(reading.target.workspace)).toEqual([]);
  });

  it('gives the agent the output, and is done once it has mended the cause', async () => {
    const run = await belfry.run(
      '[[say:All good.]]',
      draft({ command: '[ -e report ] || { echo missing: report >&2; exit 1; }' }),
    );
    expect(run).toMatchObject({ state: 'done', answer: 'Mended.', tokens: { output: 60 } });
    expect(promptsOf(run)).toHaveLength(2);
  });

  it('fails when the tries are used up, having quoted only the end of a flood', async () => {
    const task = draft({ command: 'echo . >> tries; seq 200000; exit 3' });
    const run = await belfry.run('Work.', task);
    expect(run).toMatchObject({ state: 'failed', reason: 'verify-failed' });
    expect(run.detail).toMatch(/^It exited with code 3\.\n[^]*200000$/);
    expect(readFileSync(join(task.target.workspace, 'tries'), 'utf8')).toBe('.\n.\n.\n');
    const [, ...objections] = promptsOf(run);
    expect(objections).toHaveLength(2);
    expect(objections[1]).toMatch(
      /included: 1[^]*is data.*\n<(data-\w+)>\n[^]*200000\n<\/\1>\n\n\[It is now .*\]$/,
    );
    expect(objections[1]!.length).toBeLessThan(8000);
  });

  it('runs in the worktree, and cannot write to its source', async () => {
    const source = makeRepository(dsh.makeFolder(), { 'a.txt': 'a' });
    const command = `grep -q b a.txt && touch verified && ! touch ${source}/verified`;
    const task = { ...draft({ command, fixes: 0 }, source), worktree: true };
    const run = await belfry.run(bash('echo b > a.txt'), task);
    expect(run).toMatchObject({ state: 'done', review: { state: 'pending', files: 2 } });
    expect(readdirSync(source)).toEqual(['.git', 'a.txt']);
  });

  it('is ended at its time limit', async () => {
    const task = draft({ command: TICKING, timeoutSeconds: 2, fixes: 0 });
    const run = await belfry.run('Work.', task);
    expect(run).toMatchObject({ reason: 'verify-failed', detail: 'It was stopped after 2 s.' });
    await expectStill(join(task.target.workspace, 'ticks'));
  });

  it('is ended by Cancel, which keeps the answer and the tokens', async () => {
    const task = draft({ command: TICKING });
    const ticks = join(task.target.workspace, 'ticks');
    const { id } = await belfry.start('[[say:Finished.]]', task);
    await eventually(() => existsSync(ticks)).toBe(true);
    expect((await belfry.call('runs.get', { id })).state).toBe('running');
    const asked = Date.now();
    await belfry.call('runs.cancel', { id });
    expect(Date.now() - asked).toBeLessThan(5000);
    await expectStill(ticks);
    const run = await belfry.ended({ id });
    expect(run).toMatchObject({ state: 'cancelled', answer: 'Finished.', tokens: { output: 20 } });
    expect(promptsOf(run)).toHaveLength(1);
  });

  it('is ended when Belfry quits, and run again at the next start', async () => {
    const task = draft({ command: `[ -e ticks ] && exit; ${TICKING}` });
    const ticks = join(task.target.workspace, 'ticks');
    const started = await belfry.start('Work.', task);
    await eventually(() => existsSync(ticks)).toBe(true);
    await belfry.restart(() => expectStill(ticks));
    const run = await belfry.ended(started);
    expect([run.state, promptsOf(run).length]).toEqual(['done', 1]);
  });

  it('is ended once nobody asks after it', async () => {
    const task = draft(null);
    const ticks = join(task.target.workspace, 'ticks');
    const sessionId = (await belfry.run('Work.', task)).conversationId!;
    const request = { id: 'left', sessionId, command: TICKING, timeoutMs: 60_000 };
    const host = await belfry.engine.link.require();
    expect(await host.askBridge('runCommand', request)).toBe('running');
    await eventually(() => Date.now() - statSync(ticks).mtimeMs).toBeGreaterThan(2000);
    await expectStill(ticks);
  });

  it('is not done if the bridge goes while the agent works', async () => {
    const held = model.hold('Slow work.');
    const task = draft({ command: 'touch verified' });
    const started = await belfry.start('Slow work.', task);
    await belfry.until(started, 'running');
    await belfry.call('host.setBridge', { installed: false });
    await eventually(abilities).toBeNull();
    held.release();
    expect(await belfry.ended(started)).toMatchObject({ reason: 'verify-unavailable' });
    expect(readdirSync(task.target.workspace)).toEqual([]);
  });
});
