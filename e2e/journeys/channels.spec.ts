import { MAIL_LOGIN, startMailpit, startProxy } from '../rig/channel-servers';
import { reminder } from '../rig/drafts';
import { button, choose, field, tick } from '../rig/forms';
import { expect, expectAccessible, test } from '../rig/journey';

test("a failing channel shows, and once mended is sent through the system's proxy", async ({
  launch,
}) => {
  const [mailpit, proxy] = [await startMailpit(), await startProxy()];
  // Chromium takes these as the system's setting, which by itself leaves loopback out.
  const system = [`--proxy-server=${proxy.address}`, '--proxy-bypass-list=<-loopback>'];
  const app = await launch({ host: null, args: ['--hidden', ...system] });
  try {
    const page = await app.window('belfry://settings');
    await page.getByRole('tab', { name: 'Channels' }).click();
    await button(page, 'Add a channel').click();
    await choose(page, 'Service', 'Email');
    await field(page, 'Mail server').fill(mailpit.smtp);
    await field(page, 'Recipients').fill('me');
    await page.getByLabel('User name').fill(MAIL_LOGIN.user);
    await page.getByLabel('Password').fill('mistyped');
    await tick(page, 'All tasks');
    await button(page, 'Save').click();
    await expect(page.getByText('“me” is not an email address.')).toBeVisible();
    await expectAccessible(page);
    await field(page, 'Recipients').fill(MAIL_LOGIN.user);
    await button(page, 'Save').click();
    await expect(page.getByText('Email · Everything · All tasks')).toBeVisible();

    await app.call('tasks.run', { id: (await app.call('tasks.create', reminder('Tea'))).id });
    await expect(page.getByRole('alert')).toContainText(/Failing since.*535/);
    expect((await app.call('overview', {})).notices).toMatchObject([{ kind: 'send-failed' }]);

    await button(page, 'Edit Email').click();
    await page.getByLabel('Password').fill(MAIL_LOGIN.secret);
    await button(page, 'Save').click();
    await expect.poll(mailpit.messages).toMatchObject([{ Subject: 'Tea · Done' }]);
    await expect(page.getByRole('alert')).toBeHidden();
    expect(proxy.log()).toContain(`CONNECT ${mailpit.smtp}`);
    expect(app.pageErrors).toEqual([]);
  } finally {
    await app.stop();
    await Promise.all([mailpit.stop(), proxy.stop()]);
  }
});
