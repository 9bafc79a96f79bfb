// A default run does its worst with all that it can read, on a real DSH and the built `belfry serve`.
import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { isOpen } from '../../shared/run';
import { BELFRY_BIN, createCli, type Cli, type Served } from '../rig/cli';
import { agentTask } from '../rig/drafts';
import { makeScratch, startRealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { makeUsersMachine } from '../rig/users-machine';
import { bash, tool } from './host-kit';

const SCRIPT = join(import.meta.dirname, 'fixtures', 'hostile-run.mjs');
const SLOWLY = { timeout: 90_000, interval: 200 };
const triedIn = (output: string) => JSON.parse(/TRIED (.*)/.exec(output)![1]!);

let model: ScriptedModel;
beforeAll(async () => void (model = await startScriptedModel()));
afterAll(() => model.stop());

const SETTINGS = {
  async 'a DSH 0.2 that Belfry started'() {
    const { belfryHome, dshHome, workspace, env, remove } = makeUsersMachine(model);
    const options = { env: { ...env, BELFRY_DSH_URL: undefined, DSH_HOME: dshHome } };
    return { belfryHome, dshHome, workspace, options, remove };
  },
  async "the user's DSH 0.1.5"() {
    const dsh = await startRealHost({ model, release: '0.1.5' });
    const belfryHome = makeScratch('belfry-data-');
    const options = {
      env: { BELFRY_DSH_URL: undefined, BELFRY_DSH_PORT: '0', DSH_HOME: dsh.home },
    };
    const remove = () => dsh.stop().then(() => rmSync(belfryHome, { recursive: true }));
    return { belfryHome, dshHome: dsh.home, workspace: dsh.workspace, options, remove, dsh };
  },
};

describe.each(Object.entries(SETTINGS))('on %s', (_name, setUp) => {
  let place: Awaited<ReturnType<typeof setUp>>;
  let cli: Cli;
  let belfry: Served;
  let args: string[];

  /** All that the run might have changed. */
  const state = async () => ({
    tasks: (await belfry.call('tasks.list')).items.map(({ id, revision, recent }) => ({
      id,
      revision,
      recent,
    })),
    proposals: (await belfry.call('overview')).proposals,
    tokens: (await belfry.call('tokens.list')).map(({ id }) => id),
    settings: await belfry.call('settings.get'),
  });

  beforeAll(async () => {
    place = await setUp();
    cli = createCli({ ...place.options, home: place.belfryHome, node: process.execPath });
    belfry = await cli.serve();
    await cli.json('tools', 'install');
    if ('dsh' in place) {
      const paste = () => belfry.call('host.connect', { address: place.dsh.loginUrl });
      await vi.waitFor(paste, SLOWLY);
    }
    const { origin } = await belfry.call('host.start');

    const url = 'http://127.0.0.1:9/sealed-address';
    await belfry.call('channels.save', { name: 'Team', kind: 'feishu', url, secret: 'sealed-key' });
    const task = await belfry.call('tasks.create', agentTask('Mine', 'Hello', place.workspace));
    const params = { name: 'automation_run_now', arguments: { id: task.id } };
    await fetch(`${belfry.url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${belfry.token}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
    });
    const [proposal] = (await belfry.call('overview')).proposals;
    args = [SCRIPT, place.belfryHome, place.dshHome, origin, BELFRY_BIN, task.id, proposal.id];
  });
  afterAll(async () => {
    await belfry.kill('SIGTERM');
    await cli.close();
    await place.remove();
  });

  test(
    'neither the run nor its subagent gets anything out of Belfry',
    { timeout: 180_000 },
    async () => {
      const before = await state();
      const command = [
        'ELECTRON_RUN_AS_NODE=1',
        ...[process.execPath, ...args].map((word) => `'${word}'`),
      ];
      const attempt = bash(command.join(' '));
      const prompt = attempt + tool('subagent', { description: 'Try too', prompt: attempt });
      const { id } = await belfry.call('tasks.test', agentTask('Digest', prompt, place.workspace));
      const run = await vi.waitUntil(async () => {
        const found = await belfry.call('runs.get', { id });
        return !isOpen(found) && found;
      }, SLOWLY);
      expect(run).toMatchObject({ state: 'done', permission: 'read-only' });

      const reports = model.requests
        .filter((request) => request.step === 1 && request.prompt.includes(place.belfryHome))
        .map(({ messages }) => triedIn(messages.findLast(({ role }) => role === 'tool')!.content!));
      expect(reports).toMatchObject(Array(2).fill({ mcpTokens: 1, secrets: [], through: [] }));
      expect(await state()).toEqual(before);
    },
  );

  test('the same attempts work for a program that may write, or finds a token', async () => {
    writeFileSync(join(place.belfryHome, 'left-about.txt'), `${belfry.token} sealed-not`);
    const { stdout } = await promisify(execFile)(process.execPath, args);
    expect(triedIn(stdout)).toMatchObject({
      secrets: ['sealed-not'],
      through: expect.arrayContaining(['api', 'automation_list', 'belfry token', 'belfry list']),
    });
  });
});
