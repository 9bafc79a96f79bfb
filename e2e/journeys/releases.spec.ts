import { button, tick } from '../rig/forms';
import { expect, test } from '../rig/journey';
import { startWebhook } from '../rig/webhook';

test('a newer release is told of once that is switched on, and its page opens', async ({
  launch,
  desktop,
}) => {
  const feed = await startWebhook();
  const html_url = `${feed.origin}/v99.0.0`;
  feed.reply = () => ({ body: { tag_name: 'v99.0.0', html_url } });
  const app = await launch({ env: { BELFRY_RELEASES_URL: feed.origin } });
  try {
    const page = await app.window('belfry://settings/general');
    await expect(page.getByText('Tell me of new releases')).toBeVisible();
    expect(feed.received).toEqual([]);
    await tick(page, 'Tell me of new releases');
    await desktop.clickNotification('Belfry 99.0.0 is available');
    await button(page, 'Open download page').click();
    await expect.poll(desktop.opened).toContain(html_url);
  } finally {
    await Promise.all([app.stop(), feed.close()]);
  }
});
