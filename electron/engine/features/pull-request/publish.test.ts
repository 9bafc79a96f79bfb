// On real repositories, with a folder for a server.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publication } from '../../../../e2e/rig/publication';
import { gitIn } from '../../../../e2e/rig/repository';

function withServer() {
  const it = publication();
  it.git('clone', '--bare', '.', it.store);
  it.git('remote', 'add', 'origin', it.store);
  it.git('push', '--set-upstream', 'origin', 'main');
  const refs = () =>
    gitIn(it.store, 'for-each-ref', '--format=%(refname:short) %(objectname)').trim();
  return { ...it, refs };
}

test('only the one branch is pushed, and no hook runs, whatever the settings say', async () => {
  const it = withServer();
  const hook = '#!/bin/sh\ntouch hooked\n';
  writeFileSync(join(it.source, '.git', 'hooks', 'pre-push'), hook, { mode: 0o755 });
  it.git('config', 'push.followTags', 'true');
  it.git('config', 'remote.origin.push', '+refs/heads/*:refs/heads/*');
  it.git('tag', '--annotate', '--message=Private', 'private');
  it.change();
  await it.publish();
  await it.publish();
  expect(it.refs()).toBe(`belfry/fix ${it.work.commit}\nmain ${it.work.start}`);
  expect(it.landing).toEqual({
    pushed: { remote: 'origin', commit: it.work.commit },
    url: null,
    opened: false,
  });
  expect(existsSync(join(it.source, 'hooked'))).toBe(false);
  it.git('push', 'origin', 'private');
  expect(existsSync(join(it.source, 'hooked'))).toBe(true);
});

test.each(['main', 'release'])("the server's own branch %s is left alone", async (name) => {
  const it = withServer();
  it.git('push', 'origin', 'main:release');
  it.change();
  const before = it.refs();
  await expect(it.publish({ work: { ...it.work, name } })).rejects.toThrow(
    `a branch ${name} of its own`,
  );
  expect(it.refs()).toBe(before);
});

test("later work moves the branch forward, but never over someone else's commit", async () => {
  const it = withServer();
  it.change();
  await it.publish();
  it.change();
  await it.publish();
  expect(it.refs()).toContain(`belfry/fix ${it.work.commit}`);

  it.git('checkout', '--detach', it.work.commit);
  const theirs = it.commit();
  it.git('push', 'origin', 'HEAD:belfry/fix');
  it.git('checkout', 'main');
  it.change();
  await expect(it.publish({ byUser: true })).rejects.toThrow('never forces a push');
  expect(it.refs()).toContain(`belfry/fix ${theirs}`);
});

test('a branch that was merged and deleted comes back only if the user asks', async () => {
  const it = withServer();
  it.change();
  await it.publish();
  gitIn(it.store, 'branch', '-D', 'belfry/fix');
  it.change();
  await expect(it.publish()).rejects.toThrow('merged or closed');
  expect(it.refs()).not.toContain('belfry/fix');
  await it.publish({ byUser: true });
  expect(it.refs()).toContain('belfry/fix');
});

test("the user's unpushed commits are published only with their leave", async () => {
  const it = withServer();
  it.commit();
  it.commit();
  it.change();
  await expect(it.publish({ byUser: true })).rejects.toThrow('2 commits of yours');
  expect(it.refs()).not.toContain('belfry/fix');
  await it.publish({ withUnpushed: true });
  expect(it.refs()).toContain(`belfry/fix ${it.work.commit}`);
  expect(it.refs()).not.toContain(`main ${it.work.start}`);
});

test('a base that has moved on, to commits that were never fetched, is no obstacle', async () => {
  const it = withServer();
  const ahead = gitIn(it.store, 'commit-tree', '-p', 'main', '-m', 'Theirs', 'main^{tree}').trim();
  gitIn(it.store, 'update-ref', 'refs/heads/main', ahead);
  it.change();
  await it.publish();
  expect(it.refs()).toBe(`belfry/fix ${it.work.commit}\nmain ${ahead}`);
});

test('what is missing is named', async () => {
  const it = publication();
  it.change();
  await expect(it.publish()).rejects.toThrow('has no remote');
  it.git('remote', 'add', 'work', it.store);
  await expect(it.publish()).rejects.toThrow('server.git');
  it.git('init', '--bare', it.store);
  await expect(it.publish()).rejects.toThrow('work has no branch to merge into');
  it.git('push', 'work', 'main');
  it.git('remote', 'add', 'home', it.store);
  await expect(it.publish()).rejects.toThrow('which of home, work');
  await it.publish({ work: { ...it.work, baseRef: 'refs/remotes/work/main' } });
  expect(it.landing.pushed?.remote).toBe('work');
});
