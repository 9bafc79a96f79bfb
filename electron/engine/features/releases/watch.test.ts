import { expect, onTestFinished, test, vi } from 'vitest';
import { startLocalEngine } from '../../../../e2e/rig/local-engine';
import { startWebhook } from '../../../../e2e/rig/webhook';
import { VERSION } from '../../../../shared/version';
import { isNewer, latestRelease } from './latest';

const release = (tag_name, html_url = `https://example.com/${tag_name}`) => ({
  body: { tag_name, html_url },
});

async function startFeed(reply) {
  const feed = Object.assign(await startWebhook(), { reply: () => reply });
  onTestFinished(() => feed.close());
  return feed;
}

async function startWith(env) {
  const local = await startLocalEngine(undefined, { env });
  onTestFinished(() => local.stop());
  const want = (checkForUpdates) => local.call('settings.update', { checkForUpdates });
  const tells = (notices) =>
    vi.waitFor(() => expect(local.engine.notices.all()).toMatchObject(notices), 20_000);
  return { local, want, tells };
}

test('nothing is asked until the user wants it, and a newer release is then told of', async () => {
  const feed = await startFeed(release('v99.0.0'));
  const { local, want, tells } = await startWith({ BELFRY_RELEASES_URL: feed.origin });
  // Past the start, after which recurring work begins.
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 3_600_000);
  local.engine.tick();
  vi.restoreAllMocks();
  await local.run('Tea');
  expect(feed.received).toEqual([]);

  await want(true);
  await tells([
    { title: { en: 'Belfry 99.0.0 is available' }, url: 'https://example.com/v99.0.0' },
  ]);
  expect(feed.received).toHaveLength(1);
  expect(JSON.stringify(feed.received)).not.toContain(VERSION);
  await want(false);
  await tells([]);
});

test('a build that knows of no releases says so', async () => {
  const { want, tells } = await startWith({});
  await want(true);
  await tells([{ title: { en: 'Belfry cannot look for releases' } }]);
});

test.each([
  ['a limit', { status: 403 }],
  ['a login page', { body: '<html>' }],
  ['a tag that is no version', release('nightly <b>')],
  ['a link that is no page', release('v99.0.0', 'file:///etc/passwd')],
  ['an endless reply', { body: { ...release('v99.0.0').body, notes: 'x'.repeat(2e6) } }],
])('%s is no release', async (_name, reply) => {
  const feed = new URL((await startFeed(reply)).origin);
  await expect(latestRelease(feed, { env: {} }, new AbortController().signal)).rejects.toThrow();
});

test.each([
  ['0.10.0', '0.9.0', true],
  ['1.0.0', '1.0.0-rc.1', true],
  ['1.0.0', '1.0.0', false],
  ['1.9.9', '2.0.0-rc.1', false],
])('%s is newer than %s: %s', (latest, running, newer) => {
  expect(isNewer(latest, running)).toBe(newer);
});
