// Away from the desk: `belfry serve`, with a real ntfy, mail server, proxy and browser.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bash, ESCALATE } from '../engine/host-kit';
import { PHONE } from '../rig/browser';
import { MAIL_LOGIN, startMailpit, startNtfy, startProxy } from '../rig/channel-servers';
import { createCli } from '../rig/cli';
import { button, expect, test, views } from '../rig/web-journey';

const ANSWER = '## Fence\n\n| Part | State |\n|---|---|\n| Gate | **painted** |';

test('a request reaches the phone, is approved from its link, and the result comes by mail', async ({
  host,
  newPage,
}, testInfo) => {
  const [ntfy, mailpit, proxy] = [await startNtfy(), await startMailpit(), await startProxy()];
  const env = { http_proxy: proxy.address, https_proxy: proxy.address, no_proxy: 'example.test' };
  const cli = createCli({ host, env });
  try {
    await cli.serve();
    const add = (...flags: string[]) => cli.json('channels', 'add', ...flags);
    await add(
      'Phone',
      '--kind',
      'ntfy',
      '--url',
      `${ntfy.origin}/me`,
      '--level',
      'problems',
      '--all-tasks',
    );
    const login = ['--user', MAIL_LOGIN.user, '--secret', MAIL_LOGIN.secret];
    await add('Mail', '--kind', 'email', '--url', mailpit.smtp, '--to', MAIL_LOGIN.user, ...login);
    const phone = await newPage(PHONE);
    await phone.goto((await cli.json('web')).url);
    await expect(views(phone)).toBeVisible();

    const workspace = host.makeFolder();
    const prompt = `${bash('touch painted', ESCALATE)} [[say:${ANSWER}]]`;
    const task = ['--name', 'Painter', '--when', 'manual', '--workspace', workspace];
    await cli.json('add', ...task, '--channel', 'Mail', '--prompt', prompt);
    await cli.json('run', 'Painter');

    await expect.poll(() => ntfy.messages('me'), { timeout: 30_000 }).toHaveLength(1);
    const [pushed] = await ntfy.messages('me');
    expect(pushed).toMatchObject({ title: 'Painter · Needs you', priority: 4 });
    expect(pushed.message).toContain('touch painted');

    const page = await phone.context().newPage();
    await page.goto(pushed.click);
    await expect(button(page, 'Approve once')).toBeInViewport();
    await page.screenshot({ path: testInfo.outputPath('request.png') });
    expect(existsSync(join(workspace, 'painted'))).toBe(false);
    await button(page, 'Approve once').tap();

    const newest = async () => (await mailpit.messages())[0];
    await expect.poll(newest, { timeout: 30_000 }).toMatchObject({ Subject: 'Painter · Done' });
    expect(existsSync(join(workspace, 'painted'))).toBe(true);
    const mail = await newPage(PHONE);
    await mail.setContent((await newest()).HTML);
    await expect(mail.getByRole('row', { name: 'Gate painted' })).toBeVisible();
    await mail.screenshot({ path: testInfo.outputPath('mail.png') });
    await page.goto(
      (await mail.getByRole('link', { name: 'Open in Belfry' }).getAttribute('href'))!,
    );
    await page.reload();
    await expect(page.getByRole('row', { name: 'Gate painted' }).first()).toBeVisible();

    expect(await ntfy.messages('me')).toHaveLength(1);
    expect(proxy.log()).toContain(`POST ${ntfy.origin}/me`);
    expect(proxy.log()).toContain(`CONNECT ${mailpit.smtp}`);
  } finally {
    await Promise.all([cli.close(), ntfy.stop(), mailpit.stop(), proxy.stop()]);
  }
});
