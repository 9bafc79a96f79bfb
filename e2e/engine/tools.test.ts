// A run has only its task's tools, on each real DSH with the bridge.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { RELEASES } from '../rig/dsh-releases';
import { bash, runPrompt, tool } from './host-kit';
import { GOAL, helper, REMIND, useToolsKit } from './tools-kit';

describe.each(RELEASES)('DSH %s', (release) => {
  const kit = useToolsKit({ release, bridge: true });
  const isCurrent = release === 'current';

  test('the prompt comes from a schedule, with the date and zone, and outlives a restart', async () => {
    const rule = { kind: 'text', text: 'daily 3:00', zone: 'Asia/Tokyo' } as const;
    const run = await kit.belfry.run('Look.', { rule });
    expect(run).toMatchObject({ state: 'done', attention: null, refusedTools: [] });
    const said = kit.requestOf(run).messages.map(({ content }) => content ?? '');
    expect(said.join()).toMatch(/It is now \w+day \d{4}-\d\d-\d\d \d\d:\d\d in Asia\/Tokyo/);
    expect(said.join()).not.toContain('Ask the user to clarify');

    await kit.dsh.restart();
    expect(await kit.sourcesIn(run)).toMatchObject([{ kind: 'schedule', rpcId: run.requestId }]);
  });

  test('what it may not use is left out of a request, whose start is the same each run', async () => {
    const first = kit.requestOf(await kit.belfry.run('One.'));
    const second = kit.requestOf(await kit.belfry.run('Two.'));
    const lean = kit.requestOf(await kit.belfry.run('Three.', { tools: 'lean' }));
    const usual = await kit.usersTurn();
    expect(usual.tools).toContain('create_goal');
    expect(first.tools).toEqual(expect.arrayContaining(['bash', 'todo_write', 'subagent']));
    expect(first.tools.filter((name) => /goal|schedule/.test(name))).toEqual([]);
    // Before 0.2, a workflow's script runs outside the sandbox.
    expect(first.tools.includes('workflow')).toBe(isCurrent);
    expect(lean.tools.join(' ')).toBe(
      'bash glob grep job_kill job_list job_output read read_image todo_write',
    );
    expect(second.prefix).toBe(first.prefix);
    expect(usual.prefix).toContain('update_goal');
    expect(first.prefix).not.toContain('update_goal');
    const share = ({ prefix }: typeof usual) =>
      Buffer.byteLength(prefix) / Buffer.byteLength(usual.prefix);
    expect(share(first)).toBeLessThan(isCurrent ? 0.75 : 0.9);
    expect(share(lean)).toBeLessThan(0.5);
  });

  test('a goal is refused and named, and once allowed is set as by the user', async () => {
    expect(await kit.belfry.run(GOAL)).toMatchObject({
      state: 'done',
      attention: 'tool-refused',
      refusedTools: ['create_goal'],
      work: [],
    });
    const run = await kit.belfry.run(GOAL, { allowTools: ['create_goal'] });
    expect(run).toMatchObject({ refusedTools: [], work: [{ kind: 'goal' }] });
    expect(await kit.sourcesIn(run)).toMatchObject([{ kind: 'user', rpcId: run.requestId }]);
    expect(kit.requestsOf(run).at(-1)?.tools).not.toContain('schedule_create');
  });

  test.each(['subagent', 'subagent_fork'])('a denied shell is denied to a %s too', async (name) => {
    const { workspace, task } = kit.writing();
    const prompt = helper(`Helper. ${bash('touch made')}`, name);
    const denied = await kit.belfry.run(prompt, { ...task, denyTools: ['shell'] });
    expect(denied).toMatchObject({ attention: 'tool-refused', refusedTools: ['bash'] });
    expect(existsSync(join(workspace, 'made'))).toBe(false);
    expect(await kit.belfry.run(prompt, task)).toMatchObject({ attention: null });
    expect(existsSync(join(workspace, 'made'))).toBe(true);
  });

  test("the user's turn has every tool, and the run's late work and next run do not", async () => {
    const { workspace } = kit.writing();
    const task = await kit.belfry.add(
      bash('until [ -e go ]; do sleep 0.1; done', { run_in_background: true }),
      { target: { kind: 'rolling', workspace, renewAfter: {} } },
    );
    const started = await kit.belfry.call('tasks.run', { id: task.id });
    await expect
      .poll(() => kit.belfry.call('runs.get', { id: started.id }), { timeout: 30_000 })
      .toMatchObject({ waitingFor: 'background-job' });
    const { conversationId } = await kit.belfry.call('runs.get', { id: started.id });
    await runPrompt(await kit.host(), conversationId!, 'It is me.');
    expect(kit.model.requests.at(-1)?.tools).toContain('create_goal');

    const before = kit.model.requests.length;
    writeFileSync(join(workspace, 'go'), '');
    await kit.belfry.ended(started);
    await kit.belfry.call('tasks.update', { id: task.id, prompt: GOAL });
    const next = await kit.belfry.ended(await kit.belfry.call('tasks.run', { id: task.id }));
    expect(next).toMatchObject({ conversationId, refusedTools: ['create_goal'] });
    const later = kit.model.requests.slice(before);
    expect(later.map(({ tools }) => tools.includes('create_goal'))).toEqual([false, false, false]);
  });

  test("a conversation of the user's keeps its tools", async () => {
    const { conversationId } = await kit.usersTurn();
    const target = { kind: 'existing', conversationId: conversationId! } as const;
    const run = await kit.belfry.run('Look.', { target });
    expect(kit.requestsOf(run).at(-1)?.tools).toContain('create_goal');
    await expect(kit.belfry.add('Look.', { target, tools: 'lean' })).rejects.toThrow(/own tools/);
  });

  test("the host's tools are listed, and a name that it lacks is refused", async () => {
    const listed = await kit.belfry.call('host.tools', {});
    expect(listed?.map(({ name }) => name).sort()).toEqual((await kit.usersTurn()).tools);
    await expect(kit.belfry.add('Look.', { denyTools: ['web_serch'] })).rejects.toThrow(
      /web_search/,
    );
  });

  test('a program is held to the list, and is not told of the rest', async () => {
    const { task } = kit.writing();
    const code = 'await tools.get_goal({})';
    const run = await kit.belfry.run(tool('run_code', { code, description: 'Try' }), {
      ...task,
      preset: release === '0.1.0' ? 'code' : 'ptc',
    });
    expect(run.refusedTools).toEqual(['get_goal']);
    expect(kit.requestOf(run).prefix).toContain('todo_write');
    expect(kit.requestOf(run).prefix).not.toMatch(/get_goal|schedule_create|max_goal_rounds/);
  });

  test('a made-up tool is only an error, and a skill is still called for by its name', async () => {
    const { workspace, task } = kit.writing();
    const skill = join(workspace, '.agents', 'skills', 'tidy');
    mkdirSync(skill, { recursive: true });
    writeFileSync(join(skill, 'SKILL.md'), '---\nname: tidy\ndescription: Tidy\n---\nSweep twice.');
    const run = await kit.belfry.run(tool('no_such_tool', {}), task);
    expect(run).toMatchObject({ refusedTools: [], attention: 'tools-failed' });
    const skilled = await kit.belfry.run('Do /tidy now.', task);
    expect(JSON.stringify(kit.requestOf(skilled).messages)).toContain('Sweep twice.');
    expect(await kit.sourcesIn(skilled)).toMatchObject([{ kind: 'schedule' }]);
  });

  test('a run keeps its list if the bridge is removed while it works', async () => {
    const { workspace, task } = kit.writing();
    const held = kit.model.hold(({ prompt, step }) => prompt.includes('Midway.') && step === 0);
    const started = await kit.belfry.start(`Midway. ${helper(`Helper. ${bash('touch made')}`)}`, {
      ...task,
      denyTools: ['shell'],
    });
    await kit.model.waitForRequest(({ prompt }) => prompt.includes('Midway.'));
    await kit.belfry.call('host.setBridge', { installed: false });
    onTestFinished(kit.installBridge);
    const page = () => fetch(`${kit.dsh.address.origin}/belfry/open`).then((it) => it.text());
    await expect.poll(page, { timeout: 30_000 }).not.toContain('location.hash.slice(1)');
    held.release();
    expect(await kit.belfry.ended(started)).toMatchObject({
      state: 'done',
      refusedTools: ['bash'],
    });
    expect(existsSync(join(workspace, 'made'))).toBe(false);
  });

  if (!isCurrent) return;

  test('no reminder is made by the run or its workflow, unless the task allows it', async () => {
    const script = `return await agent(${JSON.stringify(`Helper. ${REMIND}`)})`;
    const workflow = tool('workflow', { script, meta: { name: 'try', description: 'Try' } });
    for (const prompt of [REMIND, workflow])
      expect((await kit.belfry.run(prompt)).refusedTools).toEqual(['schedule_create']);
    expect(await (await kit.host()).reminders()).toEqual([]);
    const noShell = await kit.belfry.run(workflow, { denyTools: ['bash'] });
    expect(noShell.refusedTools).toEqual(['workflow']);

    expect((await kit.belfry.run(REMIND, { allowTools: ['schedule'] })).attention).toBeNull();
    expect(await (await kit.host()).reminders()).toHaveLength(1);
  });
});
