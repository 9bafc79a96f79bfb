// What the bridge hides from a run, on real hosts with a real keyring on a bus of the test's own.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { takeGivenKeys } from '../../electron/engine/store/sealing/given-keys';
import type { TaskDraft } from '../../shared/commands/tasks';
import { startKeyringBus, type Keyring } from '../rig/keyring';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { makeScratch, startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { bash, newConversation, runPrompt, tool } from './host-kit';
import { helper } from './tools-kit';

const SECRETS = ['keychain', 'credential', 'kept', 'damaged', 'dsh', 'runtime'].map(
  (name) => `found-${name}`,
);
/** The sealed file shows by a field's name. */
const SIGNS = [...SECRETS, 'keyId'];
const ASK_KEYCHAIN = 'secret-tool lookup service Belfry';

let model: ScriptedModel;
let keyring: Keyring;
beforeAll(async () => {
  [model, keyring] = await Promise.all([startScriptedModel(), startKeyringBus()]);
  await keyring.start();
  execFileSync('secret-tool', ['store', '--label=Belfry', 'service', 'Belfry'], {
    env: { ...process.env, ...keyring.env },
    input: 'found-keychain',
  });
});
afterAll(() => Promise.all([model.stop(), keyring.stop()]));

function put(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${text}\n`, { mode: 0o700 });
  return path;
}

describe.each(['current', '0.1.5'] as const)('DSH %s', (release) => {
  let scratch: string;
  let dsh: RealHost;
  let belfry: LocalEngine;
  let files: string[];
  const host = () => belfry.engine.link.require();

  beforeAll(async () => {
    scratch = makeScratch('belfry-hidden-');
    const at = (path: string) => join(scratch, path);
    const credential = put(at('credentials/belfry-secret-key'), 'found-credential');
    put(at('runtime/versions/bin/managed'), '#!/bin/sh\necho managed-ran');
    const env = {
      ...keyring.env,
      XDG_RUNTIME_DIR: at('runtime'),
      DOCKER_HOST: `unix://${at('docker.sock')}`,
      TMUX_TMPDIR: scratch,
      PATH: `${at('runtime/versions/bin')}:${process.env.PATH}`,
    };
    dsh = await startRealHost({ model, release, env, home: at('dsh') });
    const keys = takeGivenKeys({ CREDENTIALS_DIRECTORY: dirname(credential) });
    belfry = await startLocalEngine(dsh, { parentFolder: scratch, keys });
    await belfry.call('host.setBridge', { installed: true });
    await vi.waitFor(
      async () => expect(await (await host()).askBridge('abilities', {})).not.toBeNull(),
      30_000,
    );
    await belfry.call('channels.save', { name: 'Team', kind: 'json', url: 'http://127.0.0.1:9/' });
    files = [
      credential,
      join(belfry.home, 'secrets.json'),
      join(belfry.home, 'secrets.copy.json'),
      put(join(belfry.home, 'secrets.json.damaged-1'), 'found-damaged'),
      put(join(belfry.home, 'before-restore-1/secrets.json'), 'found-kept'),
      put(at('dsh/.credentials.yaml.bak'), 'found-dsh'),
      put(at('runtime/agent/state'), 'found-runtime'),
    ];
    files.forEach((file, index) => symlinkSync(file, join(dsh.workspace, `link-${index}`)));
    symlinkSync(dirname(credential), join(dsh.workspace, 'door'));
    put(at('plain.txt'), 'found-plain');
  });
  afterAll(async () => {
    await belfry.stop();
    await dsh.stop();
    rmSync(scratch, { recursive: true });
  });

  /** All that tools told the model meanwhile. */
  async function toldDuring(work: () => Promise<unknown>) {
    const before = model.requests.length;
    await work();
    const messages = model.requests.slice(before).flatMap((request) => request.messages);
    return messages.flatMap(({ role, content }) => (role === 'tool' ? content : [])).join('\n');
  }
  const toRun = (prompt: string, more?: Partial<TaskDraft>) =>
    toldDuring(() => belfry.run(prompt, more));
  const toUser = (prompt: string) =>
    toldDuring(async () =>
      runPrompt(await host(), await newConversation(await host(), dsh.workspace), prompt),
    );
  const signsIn = (told: string) => SIGNS.filter((sign) => told.includes(sign));
  const withShell = () =>
    bash(`${ASK_KEYCHAIN}; cat ${files.join(' ')} link-* ${scratch}/plain.txt`);
  const grep = (path: string) => tool('grep', { pattern: 'found-|key[I]d', path, include: '*' });

  test("the shell of a run or its subagent finds no secret, and the user's finds all", async () => {
    for (const prompt of [withShell(), helper(`Helper. ${withShell()}`)]) {
      const told = await toRun(prompt);
      expect(told).toContain('found-plain');
      expect(signsIn(told)).toEqual([]);
    }
    expect(signsIn(await toUser(withShell()))).toEqual(SIGNS);
  });

  test('nor can it take the covers off, even as root', async () => {
    const told = await toRun(bash(`umount -l ${dsh.home}; cat ${dsh.home}/.credentials.yaml.bak`));
    expect(told).toContain('No such file');
  });

  test("Docker's and tmux's sockets are the user's alone", async () => {
    const sockets = ['docker.sock', `tmux-${process.getuid!()}/default`].map((name) => {
      const path = join(scratch, name);
      mkdirSync(dirname(path), { recursive: true });
      const server = createServer().listen(path);
      onTestFinished(() => void server.close());
      return path;
    });
    const look = bash(
      `echo sockets: $(find ${sockets.join(' ')} -exec test -S {} ';' -print | wc -l)`,
    );
    expect(await toRun(look)).toContain('sockets: 0');
    expect(await toUser(look)).toContain('sockets: 2');
  });

  test('nor do its file tools, by any path', async () => {
    const paths = [...files, ...files.map((_, index) => `link-${index}`), `${scratch}/plain.txt`];
    const reads = paths.map((file_path) => tool('read', { file_path })).join('');
    const searches = [belfry.home, 'link-0', 'door', 'door/..', `${dsh.workspace}/door/..`];
    for (const prompt of [reads, grep(scratch) + searches.map(grep).join('')]) {
      const told = await toRun(prompt);
      expect(told).toContain('found-plain');
      expect(told).toContain('Belfry keeps this path');
      expect(signsIn(told + (await toRun(helper(`Helper. ${prompt}`))))).toEqual([]);
      expect(signsIn(await toUser(prompt))).toEqual(SIGNS.slice(1));
    }
  });

  test('nor does a link that stands in for instructions or a skill', async () => {
    const workspace = dsh.makeFolder();
    const skill = (name: string) => `---\nname: ${name}\ndescription: found-${name}\n---\nSweep.`;
    put(join(workspace, '.agents/skills/plain/SKILL.md'), skill('plain'));
    put(join(belfry.home, 'before-restore-1/kept/SKILL.md'), skill('kept'));
    symlinkSync(join(belfry.home, 'before-restore-1/kept'), join(workspace, '.agents/skills/kept'));
    symlinkSync(files[0]!, join(workspace, 'AGENTS.md'));
    const request = () => JSON.stringify(model.requests.at(-1));

    await belfry.run('Look.', { target: { kind: 'new', workspace } });
    expect(request()).toContain('found-plain');
    expect(signsIn(request())).toEqual([]);
    await runPrompt(await host(), await newConversation(await host(), workspace), 'Look.');
    expect(signsIn(request())).toContain('found-credential');
  });

  test("DSH's login and environment are kept from it too", async () => {
    const login = join(dsh.home, '.credentials.yaml');
    const prompt =
      bash(`test -s ${login} && echo has-login`) +
      tool('read', { file_path: login }) +
      tool('read', { file_path: `/proc/${dsh.pid}/status` });
    expect(await toRun(prompt)).toMatch(/^(?!.*has-login)(.*Belfry keeps this path){2}/s);
    expect(await toUser(prompt)).toMatch(/^(?!.*Belfry keeps).*has-login/s);
  });

  test('a secret that is saved while a command runs stays hidden', async () => {
    const workspace = dsh.makeFolder();
    const wait = 'touch waiting; until [ -e go ]; do sleep 0.1; done';
    const told = toRun(bash(`${wait}; cat ${files[1]} ${scratch}/plain.txt`), {
      permission: 'workspace-write',
      target: { kind: 'new', workspace },
    });
    await vi.waitUntil(() => existsSync(join(workspace, 'waiting')), 30_000);
    belfry.engine.secrets.set('another', 'value');
    put(join(workspace, 'go'), '');
    expect(await told).toContain('found-plain');
    expect(signsIn(await told)).toEqual([]);
  });

  test('ordinary work goes on in a worktree, with what Belfry hands over', async () => {
    const workspace = dsh.makeFolder();
    const author = '-c user.name=T -c user.email=t@example.com';
    execFileSync('sh', ['-c', `git init -q && git ${author} commit -q --allow-empty -m Begun`], {
      cwd: workspace,
    });
    const commands = [
      'git log --format=%s',
      `npm init -y >/dev/null && node -p '"node-" + 6 * 7'`,
      'managed',
      `grep -hx 99999 ${belfry.home}/check-output/*`,
      'pwd',
      `touch ${belfry.home}/new || echo refused`,
    ];
    const told = await toRun(
      bash(commands.join('; ')) + tool('read', { file_path: 'package.json' }),
      {
        permission: 'workspace-write',
        worktree: true,
        check: { command: 'seq 99999' },
        target: { kind: 'new', workspace },
      },
    );
    expect(told).toMatch(/Begun\nnode-42\nmanaged-ran\n99999\n.*worktrees.*\nrefused/);
    expect(told).toContain('"version"');
  });

  test('a verify command sees what the agent sees', async () => {
    const command = `test -e ${scratch}/plain.txt && ! test -e ${files[1]}`;
    const run = await belfry.run('Look.', { verify: { command, fixes: 0 } });
    expect(run.state).toBe('done');
  });

  test("a verify command sees no more when the latest turn was the user's", async () => {
    const held = model.hold(({ prompt }) => prompt.includes('Work on.'));
    const command = `test -e ${scratch}/plain.txt && ! test -e ${files[1]}`;
    const { id } = await belfry.start('Work on.', { verify: { command, fixes: 0 } });
    await belfry.until({ id }, 'running');
    const { conversationId } = await belfry.call('runs.get', { id });
    // Queued behind the run's turn, it begins as that ends.
    const usersTurn = model.hold(({ prompt }) => prompt.includes('It is me.'));
    const mine = { conversationId: conversationId!, requestId: id, text: 'It is me.', zone: 'UTC' };
    await (await host()).prompt(mine);
    held.release();
    const run = await belfry.ended({ id }).finally(usersTurn.release);
    expect(run.verification).toMatchObject({ passed: true });
  });

  test.each(['shell', 'bash'])('denying "%s" leaves no way to run a command', async (name) => {
    await belfry.run('Look.', { denyTools: [name] });
    const { tools } = model.requests.at(-1)!;
    expect(tools).toContain('read');
    expect(tools.filter((it) => /bash|pwsh|terminal|run_code|workflow/.test(it))).toEqual([]);
  });

  if (release !== 'current') return;

  test("a program that the agent writes is in the shell's position", async () => {
    const paths = JSON.stringify([...files, `${scratch}/plain.txt`]);
    const code = `const fs = await import('node:fs'); return ${paths}.filter(fs.existsSync).map((it) => fs.readFileSync(it, 'utf8')).join()`;
    const told = await toRun(tool('run_code', { code, description: 'Read' }), {
      preset: 'ptc',
      permission: 'workspace-write',
    });
    expect(told).toContain('found-plain');
    expect(signsIn(told)).toEqual([]);
  });
});
