// The real gh and glab, on a scripted server.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { startForgeApis, type Program } from '../rig/forge-apis';
import { publication } from '../rig/publication';
import { gitIn } from '../rig/repository';

const home = mkdtempSync(join(tmpdir(), 'belfry-forges-'));
const forges = await startForgeApis(home);
afterAll(async () => {
  await forges.close();
  rmSync(home, { recursive: true });
});
beforeEach(() => {
  forges.made.length = 0;
  forges.onMade = () => undefined;
});

function hostedBy(program: Program) {
  const it = publication(forges.env);
  forges.host(it.source, program, it.store);
  it.change();
  return it;
}

describe.each(['gh', 'glab'] as const)('%s', (program) => {
  test('opens one request, whose text stays text, and later work joins it', async () => {
    const it = hostedBy(program);
    const config = it.git('config', '--local', '--list');
    const title = '--web "$(touch made)"';
    await it.publish({ text: { title, body: '-\n`touch made`; 好\n/merge\n/tmp/x is full' } });
    const body = `-\n\`touch made\`; 好\n${program === 'glab' ? '\\' : ''}/merge\n/tmp/x is full`;
    expect(forges.made).toMatchObject([{ title, body, head: 'belfry/fix', base: 'main' }]);
    expect(it.landing).toMatchObject({ url: forges.made[0]!.url, opened: true });
    expect(existsSync(join(it.source, 'made'))).toBe(false);
    expect(it.git('config', '--local', '--list')).toBe(config);

    it.change();
    await it.publish();
    expect(gitIn(it.store, 'rev-parse', 'belfry/fix').trim()).toBe(it.work.commit);
    expect(forges.made).toHaveLength(1);
  });

  test('finds the request whose answer was lost', async () => {
    const it = hostedBy(program);
    forges.onMade = () => Promise.reject(new Error('Lost'));
    await expect(it.publish({ text: { title: 'Fix', body: '' } })).rejects.toThrow('422');
    await it.publish();
    expect(forges.made).toHaveLength(1);
    expect(it.landing).toMatchObject({ url: forges.made[0]!.url, opened: true });
  });

  test('follows a merged request with another only if the user asks', async () => {
    const it = hostedBy(program);
    await it.publish();
    forges.made[0]!.open = false;
    it.change();
    await expect(it.publish()).rejects.toThrow('merged or closed');
    await it.publish({ byUser: true });
    expect(forges.made.map(({ open }) => open)).toEqual([false, true]);
  });
});

test('with a fork, the branch goes there and the request to the upstream, at its base', async () => {
  const it = hostedBy('gh');
  it.git('branch', 'next');
  const upstream = `${it.store}-upstream`;
  forges.host(it.source, 'gh', upstream, 'upstream', 'team');
  await it.publish({ work: { ...it.work, baseRef: 'refs/remotes/upstream/next' } });
  expect(forges.made).toMatchObject([{ head: 'ada:belfry/fix', base: 'next' }]);
  expect(gitIn(upstream, 'branch', '--list', 'belfry/*')).toBe('');
  expect(gitIn(it.store, 'branch', '--list', 'belfry/*')).toContain('belfry/fix');
});

test('where neither is logged in, the branch is only pushed', async () => {
  const it = hostedBy('gh');
  const url = `http://other.localhost/ada/project.git`;
  it.git('remote', 'set-url', 'origin', url);
  it.git('config', `url.${it.store}.insteadOf`, url);
  await it.publish();
  expect(forges.made).toEqual([]);
  expect(it.landing).toMatchObject({ pushed: { remote: 'origin' }, opened: false });
});
