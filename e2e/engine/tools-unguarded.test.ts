// Tool limits where the bridge is declined, or has gone, on each real DSH.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { removeBridge } from '../../electron/engine/dsh/bridge/install';
import { RELEASES } from '../rig/dsh-releases';
import { startLocalEngine } from '../rig/local-engine';
import { bash, newConversation, runPrompt } from './host-kit';
import { GOAL, helper, remind, REMIND, useToolsKit } from './tools-kit';

const STOPPED = { state: 'failed', reason: 'tool-not-allowed' };

describe.each(RELEASES)('DSH %s without the bridge', (release) => {
  const kit = useToolsKit({ release, bridge: false });

  test('a run is told its tools, and is stopped and flagged for calling another', async () => {
    const run = await kit.belfry.run(`${GOAL} [[delay:300]]`);
    expect(kit.requestOf(run).prompt).toMatch(/call only these: .*todo_write/);
    expect(run).toMatchObject({ ...STOPPED, refusedTools: ['create_goal'] });
    expect(run.work.filter(({ state }) => state === 'running')).toEqual([]);
    const allowed = await kit.belfry.run(GOAL, { allowTools: ['goals'] });
    expect(allowed).toMatchObject({ refusedTools: [], work: [{ kind: 'goal' }] });
  });

  test("a subagent's call stops the whole run", async () => {
    const { workspace, task } = kit.writing();
    const prompt = helper(`Helper. ${bash('sleep 20; touch made')}`);
    const run = await kit.belfry.run(prompt, { ...task, denyTools: ['shell'] });
    expect(run).toMatchObject({ ...STOPPED, refusedTools: ['bash'] });
    expect(existsSync(join(workspace, 'made'))).toBe(false);
  });

  if (release === 'current')
    test("what a run has scheduled is removed, and the user's reminder stays", async () => {
      const host = await kit.host();
      await runPrompt(host, await newConversation(host, kit.dsh.workspace), remind('Again'));
      const users = await host.reminders();
      expect(users).toHaveLength(1);
      expect(await kit.belfry.run(REMIND)).toMatchObject(STOPPED);
      expect(await host.reminders()).toEqual(users);

      // The reminder is made while no engine is watching.
      const gate = kit.model.hold('Unseen.');
      const started = await kit.belfry.start(`Unseen. ${REMIND}`);
      await kit.model.waitForRequest('Unseen.');
      await kit.belfry.restart(async () => {
        gate.release();
        await kit.model.waitForRequest(
          ({ prompt, step }) => prompt.includes('Unseen.') && step > 0,
        );
      });
      expect(await kit.belfry.ended(started)).toMatchObject(STOPPED);
      expect(await (await kit.host()).reminders()).toEqual(users);
    });

  if (release === 'current')
    test("a DSH that has a loopback address and another computer's data is not waited for", async () => {
      const home = kit.dsh.makeFolder();
      cpSync(
        join(kit.dsh.home, 'profiles/web/package.json'),
        join(home, 'profiles/web/package.json'),
      );
      await (await kit.host()).addWorkspace(kit.dsh.workspace);
      const belfry = await startLocalEngine({ ...kit.dsh, home });
      onTestFinished(() => belfry.stop());
      await belfry.call('host.setBridge', { installed: true });
      expect(await belfry.run(GOAL)).toMatchObject(STOPPED);
      const { notices } = await belfry.call('overview', {});
      expect(notices.map(({ id }) => id)).toContain('host-elsewhere');
    });

  test('a bridge that has gone holds the run, until it is back or declined', async () => {
    const isHeld = async (prompt: string) => {
      await removeBridge(kit.dsh.home, false);
      const host = await kit.host();
      await expect.poll(() => host.askBridge('abilities', {}), { timeout: 30_000 }).toBeNull();
      const run = await kit.belfry.until(
        await kit.belfry.start(prompt),
        'waiting',
        'bridge-missing',
      );
      expect(kit.model.requests.filter((it) => it.prompt.includes(prompt))).toEqual([]);
      return run;
    };
    const notices = async () => (await kit.belfry.call('overview', {})).notices.map(({ id }) => id);

    // DSH takes a moment to load it, in which a run is not behind any other.
    await kit.belfry.call('host.setBridge', { installed: true });
    const early = await kit.belfry.start('Early.');
    await sleep(100);
    expect(await kit.belfry.call('runs.get', { id: early.id })).not.toMatchObject({
      reason: 'queue',
    });
    expect(await kit.sourcesIn(await kit.belfry.ended(early))).toMatchObject([
      { kind: 'schedule' },
    ]);

    const first = await isHeld('First held.');
    expect(await notices()).toContain('bridge-missing');
    await kit.installBridge();
    const guarded = await kit.belfry.ended(first);
    expect(await kit.sourcesIn(guarded)).toMatchObject([{ kind: 'schedule' }]);
    expect(await notices()).not.toContain('bridge-missing');

    const second = await isHeld('Second held.');
    await kit.belfry.restart();
    await kit.host();
    expect(await notices()).not.toContain('host-elsewhere');
    await kit.belfry.call('host.setBridge', { installed: false });
    expect(await kit.sourcesIn(await kit.belfry.ended(second))).toMatchObject([{ kind: 'user' }]);
  });
});
