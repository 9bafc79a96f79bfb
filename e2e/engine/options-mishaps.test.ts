// Worktrees and checks when the data folder moves, git hangs or the disk is full.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startEngine } from '../../electron/engine/engine';
import { Database } from '../../electron/engine/store/database';
import { NOTHING_TO_DO_EXIT_CODE as NOTHING } from '../../shared/check';
import { startLocalEngine } from '../rig/local-engine';
import { startRealHost } from '../rig/real-host';
import { contentsOf, makeRepository } from '../rig/repository';
import { startScriptedModel } from '../rig/scripted-model';
import { TEST_KEYS } from '../rig/secret-key';
import { bash } from './host-kit';
import { eventually } from './options-kit';

const model = await startScriptedModel();
const dsh = await startRealHost({ model });
afterAll(() => Promise.all([dsh.stop(), model.stop()]));

const EDIT = bash('echo A > a.txt');

async function begin(firstOnPath = '') {
  const path = [firstOnPath, process.env.PATH].filter(Boolean).join(':');
  const env = { PATH: path, HOME: dsh.makeFolder(), SHELL: '/bin/sh' };
  const belfry = await startLocalEngine(dsh, { parentFolder: dsh.makeFolder(), env });
  onTestFinished(() => belfry.stop());
  const source = makeRepository(dsh.makeFolder(), { 'a.txt': 'a\n' });
  const target = { kind: 'new', workspace: source } as const;
  const inCopy = { target, worktree: true, permission: 'workspace-write' } as const;
  return { belfry, source, inCopy };
}

describe('a pending review', () => {
  const inLedger = <Result>(home: string, use: (ledger: DatabaseSync) => Result) => {
    const ledger = new DatabaseSync(join(home, 'ledger.sqlite'));
    try {
      return use(ledger);
    } finally {
      ledger.close();
    }
  };
  const stored = (ledger: DatabaseSync) =>
    JSON.stringify(
      ['runs', 'shelves'].map((name) => ledger.prepare(`SELECT * FROM ${name}`).all()),
    );
  const storeWholePath = (path: string) => (ledger: DatabaseSync) => {
    ledger.prepare("UPDATE runs SET summary = json_set(summary, '$.review.path', ?)").run(path);
    const entry = "json_remove(json_set(value, '$.worktree.path', ?), '$.place')";
    ledger.prepare(`UPDATE shelves SET value = ${entry} WHERE shelf = 'worktrees'`).run(path);
  };

  it.each(['this version', '0.1.0'])('stored by %s moves with the data folder', async (version) => {
    const { belfry, source, inCopy } = await begin();
    const { id, review } = await belfry.run(`${EDIT} [[status:400]]`, inCopy);
    const inDsh = async () => JSON.stringify(await dsh.workspaces());
    expect(await inDsh()).toContain(review!.path);
    await belfry.engine.stop();
    expect(inLedger(belfry.home, stored)).not.toContain(belfry.home);
    if (version === '0.1.0') inLedger(belfry.home, storeWholePath(review!.path));

    const home = join(dsh.makeFolder(), '新 家');
    fs.renameSync(belfry.home, home);
    const env = { PATH: process.env.PATH, BELFRY_DSH_URL: dsh.loginUrl, DSH_HOME: dsh.home };
    belfry.engine = await startEngine({ home, env, keys: TEST_KEYS });
    const moved = { ...review, path: review!.path.replace(belfry.home, home) };
    expect((await belfry.call('runs.get', { id })).review).toEqual(moved);
    expect((await belfry.call('review.diff', { id })).review).toEqual(moved);
    await expect(belfry.call('runs.continue', { id })).rejects.toThrow('folder has moved');

    await belfry.call('review.accept', { id, patchHash: review!.patchHash! });
    expect(contentsOf(source)).toEqual({ 'a.txt': 'A\n' });
    await eventually(inDsh).not.toContain(review!.path);
  });

  it('stored by 0.1.0 can be continued where it is', async () => {
    const { belfry, inCopy } = await begin();
    const { id, review } = await belfry.run(`${EDIT} [[status:400]]`, inCopy);
    await belfry.restart(() => inLedger(belfry.home, storeWholePath(review!.path)));
    const continued = await belfry.ended(await belfry.call('runs.continue', { id }));
    expect(continued).toMatchObject({
      state: 'done',
      review: { path: review!.path, patchHash: review!.patchHash },
    });
  });

  it('keeps its patch while its copy is missing, and is whole once that is back', async () => {
    const { belfry, inCopy } = await begin();
    const { id } = await belfry.run(EDIT, inCopy);
    const { review } = await belfry.call('review.keep', { id });
    const aside = join(dsh.makeFolder(), 'aside');
    fs.renameSync(review!.path, aside);
    await expect(belfry.call('review.diff', { id })).rejects.toThrow(`not at ${review!.path}`);
    await belfry.restart();
    expect((await belfry.call('runs.get', { id })).review).toEqual(review);
    expect(fs.readFileSync(join(dirname(review!.path), 'changes.patch'), 'utf8')).toContain('+A');

    fs.renameSync(aside, review!.path);
    expect((await belfry.call('review.diff', { id })).review).toEqual(review);
  });
});

it('ends a run whose git hangs, holds up no other, and adds the figures later', async () => {
  const bin = dsh.makeFolder();
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const script = `#!/bin/sh\nwhile [ -e "$2/hang" ]; do touch "$0.hung"; sleep 0.1; done\nexec '${git}' "$@"\n`;
  fs.writeFileSync(join(bin, 'git'), script, { mode: 0o755 });
  const { belfry, inCopy } = await begin(bin);
  const hung = await belfry.start(bash('echo A > a.txt; touch hang'), inCopy);
  await eventually(() => fs.existsSync(join(bin, 'git.hung'))).toBe(true);

  expect((await belfry.run(EDIT, inCopy)).review).toMatchObject({ state: 'pending', files: 1 });
  const { state, review } = await belfry.ended(hung);
  expect([state, review?.state, review?.files]).toEqual(['done', 'pending', 0]);
  fs.rmSync(join(review!.path, 'hang'));
  await eventually(() => belfry.engine.ledger.runs.get(hung.id)?.review?.files).toBe(1);
});

it("loses neither the engine nor a check's finding on a full disk", async () => {
  const reads = vi.spyOn(Database.prototype, 'get');
  onTestFinished(() => reads.mockRestore());
  const { belfry, source } = await begin();
  const { connection } = reads.mock.contexts.at(-1) as Database;
  const command = `[ -e seen ] && exit ${NOTHING}; touch seen
    until [ -e full ]; do sleep 0.05; done; yes 一件事 | head -n 3900`;
  const run = await belfry.start('Report.', {
    target: { kind: 'new', workspace: source },
    check: { command },
  });
  await eventually(() => fs.existsSync(join(source, 'seen'))).toBe(true);
  connection.exec('PRAGMA max_page_count = 1');
  fs.writeFileSync(join(source, 'full'), '');
  await eventually(() => belfry.engine.notices.all()).toMatchObject([{ kind: 'storage' }]);

  connection.exec('PRAGMA max_page_count = 1000000');
  expect((await belfry.ended(run)).state).toBe('done');
  expect(model.requests.at(-1)!.prompt).toContain('一件事\n'.repeat(3900));
});
