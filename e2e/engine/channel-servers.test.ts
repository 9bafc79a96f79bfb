// The built command, with a real ntfy, a real mail server and a real proxy.
import { afterAll, afterEach, expect, it } from 'vitest';
import * as servers from '../rig/channel-servers';
import { createCli, type Cli } from '../rig/cli';
import { REMINDER } from '../rig/local-engine';
import { eventually } from './options-kit';

const scratch = createCli();
const tls = servers.makeCertificate(scratch.folder);
const ntfy = await servers.startNtfy(tls);
const upgrading = await servers.startMailpit({ ...tls, by: 'starttls' });
const secure = await servers.startMailpit({ ...tls, by: 'tls' });
const proxy = await servers.startProxy('BasicAuth ada secret');
const strictProxy = await servers.startProxy('ConnectPort 443');
afterAll(async () => {
  await Promise.all([ntfy, upgrading, secure, proxy, strictProxy].map((each) => each.stop()));
  await scratch.close();
});

let cli: Cli;
afterEach(() => cli.close());

async function serve(env: Record<string, string | undefined> = {}) {
  const names = ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'];
  const unset = Object.fromEntries(
    names.flatMap((it) => [it, it.toUpperCase()]).map((it) => [it, '']),
  );
  cli = createCli({ env: { ...unset, NODE_EXTRA_CA_CERTS: tls.cert, ...env } });
  const { call } = await cli.serve();
  let made = 0;
  return {
    call,
    test: async (channel: object) =>
      call('channels.test', {
        id: (await call('channels.save', { name: `${++made}`, ...channel })).id,
      }),
    remind: async (name: string, prompt: string) =>
      call('tasks.run', { id: (await call('tasks.create', { ...REMINDER, name, prompt })).id }),
  };
}

const mail = (url: string) => ({
  kind: 'email',
  url,
  to: 'you@example.test',
  ...servers.MAIL_LOGIN,
});

it('sends a long report to ntfy in order, and whole by mail', async () => {
  const { remind } = await serve();
  const { user, secret } = servers.MAIL_LOGIN;
  await cli.json(
    'channels',
    'add',
    'Phone',
    '--kind',
    'ntfy',
    '--url',
    `${ntfy.origin}/long`,
    '--all-tasks',
  );
  const login = ['--url', upgrading.smtp, '--user', user, '--secret', '-', '--all-tasks'];
  const to = ['--to', '"Doe, You" <you@example.test>；team@example.test'];
  const added = await cli.run(['channels', 'add', 'Mail', '--kind', 'email', ...login, ...to], {
    input: `${secret}\n`,
  });
  expect(added.stdout).toMatch(/email +all +all +ok +Mail/);

  const items = Array.from({ length: 200 }, (_, index) => `第${index}项已检查，没有问题。`);
  const table = '| 仓库 | 状态 |\n|---|---|\n| a | **通过** |';
  const report = `## 晨报\n\n${table}\n\n${items.join('')}\n\n<img src=x> 结论：可以发布。`;
  const run = await remind('晨报', report);

  await eventually(async () => (await ntfy.messages('long')).at(-1)?.message).toContain('可以发布');
  const pushed = await ntfy.messages('long');
  expect(pushed.map(({ title }) => title)).toEqual([1, 2, 3].map((n) => `晨报 · Done (${n}/3)`));
  expect(pushed.flatMap(({ message }) => message.match(/第\d+项.*?。/g))).toEqual(items);
  expect(pushed[0]).toMatchObject({
    content_type: 'text/markdown',
    click: expect.stringContaining(run.id),
  });

  await eventually(upgrading.messages).toHaveLength(1);
  const [{ Subject, From, To, HTML, Text }] = await upgrading.messages();
  expect([Subject, From.Address]).toEqual(['晨报 · Done', user]);
  expect(To).toMatchObject([{ Address: 'you@example.test' }, { Address: 'team@example.test' }]);
  expect(HTML).toMatch(/<h2>晨报<\/h2>[^]*<td><strong>通过[^]*可以发布/);
  expect(HTML).not.toContain('<img');
  expect(Text).toContain('• 仓库: a · 状态: 通过');
});

it('says why a mail server refuses, in the list and in the doctor', async () => {
  const { test, call } = await serve();
  const good = mail(`smtps://${secure.smtp}`);
  await test(good);
  await expect(test({ ...good, secret: 'wrong-password' })).rejects.toThrow(/refused.*535/);
  await expect(test({ ...good, to: 'you@elsewhere.test' })).rejects.toThrow(/refused.*550/);
  await expect(test({ ...good, to: `${good.to}, you@elsewhere.test` })).rejects.toThrow('1 of the');
  await expect(test(mail(await servers.spareAddress()))).rejects.toThrow('ECONNREFUSED');
  await expect(test(mail(`smtps://${upgrading.smtp}`))).rejects.toThrow('another port');

  expect((await cli.run(['channels'])).stdout).toMatch(/ok +1\n.*failing +2\n[^]*\n2: .*535/);
  const { findings } = await call('doctor');
  expect(findings.filter(({ id }: { id: string }) => id.startsWith('channel:'))).toHaveLength(5);
});

it('trusts no certificate that it has not been given', async () => {
  const { test } = await serve({ NODE_EXTRA_CA_CERTS: undefined });
  await expect(test(mail(upgrading.smtp))).rejects.toThrow('certificate');
  await expect(test({ kind: 'ntfy', url: `${ntfy.secureOrigin}/t` })).rejects.toThrow(
    'SELF_SIGNED',
  );
});

it('goes through the proxy, but not to what NO_PROXY names', async () => {
  const through = `http://ada:secret@${proxy.address}`;
  const { test } = await serve({
    HTTPS_PROXY: through,
    http_proxy: through,
    NO_PROXY: `a.test, ${upgrading.smtp}`,
  });
  await test(mail(upgrading.smtp));
  await test({ kind: 'ntfy', url: `${ntfy.origin}/forwarded` });
  await test({ kind: 'ntfy', url: `${ntfy.secureOrigin}/tunnelled` });
  await test(mail(`smtps://${secure.smtp}`));

  await eventually(proxy.log).toContain(`CONNECT ${secure.smtp}`);
  expect(proxy.log()).toContain(`POST ${ntfy.origin}/forwarded`);
  expect(proxy.log()).toContain(`CONNECT ${new URL(ntfy.secureOrigin).host}`);
  expect(proxy.log()).not.toContain(upgrading.smtp);
  expect(await ntfy.messages('tunnelled')).toMatchObject([{ title: 'Belfry: test message' }]);
});

it('names a proxy that refuses, and does not go around it', async () => {
  const { test } = await serve({ HTTPS_PROXY: strictProxy.address, HTTP_PROXY: proxy.address });
  const refusal = `through the proxy ${strictProxy.address} (HTTP 403)`;
  await expect(test({ kind: 'ntfy', url: `${ntfy.secureOrigin}/refused` })).rejects.toThrow(
    refusal,
  );
  await expect(test(mail(`smtps://${secure.smtp}`))).rejects.toThrow(refusal);
  await expect(test({ kind: 'ntfy', url: `${ntfy.origin}/refused` })).rejects.toThrow(/proxy.*407/);
  expect(await ntfy.messages('refused')).toEqual([]);
});
