import { MINUTE } from '../../../shared/time';
import { LOGIN_LINK_MS } from '../../../shared/web';
import { call } from '../connection';
import { words } from '../language';
import { command, option, show, wantsJson } from '../program';
import { remote } from '../remote';
import { remoteOrigin } from '../remote-client';
import { remark } from '../terminal';
import { portNumber } from '../values';

export function addWebCommand(): void {
  command({
    usage: 'web',
    about: [
      'print a one-time link to the window in a browser',
      '生成在浏览器中打开窗口的一次性链接',
    ],
    options: [
      option('--port <port>', 'listen on this port from now on', '今后监听此端口', portNumber),
      option(
        '--address <url>',
        'where the browser reaches Belfry, such as a forward',
        '浏览器访问 Belfry 的地址，例如端口转发',
      ),
    ],
    examples: ['web', 'web --port 7420', 'web --address localhost:8080'],
  }).action(async ({ port, address }: { port?: number; address?: string }) => {
    const link = await call('web.link', {
      port,
      address: address ?? (remote ? remoteOrigin(remote) : undefined),
    });
    await show(link, ({ url }) => url);
    if (wantsJson()) return;
    if (process.stderr.isTTY && link.url.startsWith('https:'))
      remark((await import('uqr')).renderUnicodeCompact(link.url, { border: 2 }));
    const minutes = LOGIN_LINK_MS / MINUTE;
    remark(
      words(
        `It logs one browser in, within ${minutes} minutes. Whoever opens it controls Belfry.`,
        `此链接可在 ${minutes} 分钟内让一个浏览器登录。打开它的人即可控制 Belfry。`,
      ),
    );
  });
}
