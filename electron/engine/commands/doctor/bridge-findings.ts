import type { Finding } from '../../../../shared/commands/host';
import { attentionMessages } from '../../../../shared/messages/runs';
import type { RunSummary } from '../../../../shared/run';
import { text, type Text } from '../../../../shared/text';
import { hasBridge } from '../../dsh/bridge/folder';
import type { Host } from '../../dsh/host';
import { isElsewhere } from '../../dsh/link/elsewhere';
import { linkNotices } from '../../dsh/link/messages';
import { error, ok, warning } from './findings';
import { withDetail } from './messages';

const words = {
  absent: text('The bridge plugin is not installed.', '未安装桥接插件。'),
  install: text(
    'Without it, a tool outside a task\'s list is noticed only once it is called, and a pinned model passes through your default. Run "belfry bridge install".',
    '没有它时，任务范围之外的工具只能在调用后才被发现，指定模型需要临时改动你的默认模型。请运行“belfry bridge install”。',
  ),
  installed: text('The bridge plugin is installed.', '已安装桥接插件。'),
  running: text('The bridge plugin is running.', '桥接插件正在运行。'),
  idle: text(
    'The bridge plugin is installed, but does not answer. Runs wait for it.',
    '桥接插件已安装，但没有响应。运行会等待它恢复。',
  ),
  checkHome: (home: string): Text =>
    text(
      `Belfry put it in ${home}. If DSH uses another folder, start Belfry with the same DSH_HOME. Otherwise restart DSH.`,
      `Belfry 把它装在 ${home}。如果 DSH 使用其他文件夹，请用相同的 DSH_HOME 启动 Belfry；否则请重启 DSH。`,
    ),
  sandboxWorks: text("DSH's sandbox runs commands.", 'DSH 的沙箱可以执行命令。'),
  sandboxUntried: text("DSH's sandbox was not tried.", '未测试 DSH 的沙箱。'),
  howToTry: text('The bridge can try it, and so can the self-test.', '桥接插件或自检可以测试它。'),
};

export async function bridgeFinding(host: Host | null, dshHome: string): Promise<Finding> {
  if (await host?.askBridge('abilities', {})) return ok('bridge', words.running);
  if (host && isElsewhere(host))
    return ok('bridge', linkNotices.noBridgeThere(host.origin, dshHome));
  if (!hasBridge(dshHome)) return ok('bridge', words.absent, words.install);
  return host
    ? warning('bridge', words.idle, words.checkHome(dshHome))
    : ok('bridge', words.installed);
}

/** Only the bridge can run a command without a model, so without it the latest runs must tell. */
export async function sandboxFinding(host: Host, latestRuns: RunSummary[]): Promise<Finding> {
  const { label, advice } = attentionMessages['no-sandbox'];
  const tried = await host.askBridge('trySandbox', {});
  if (tried?.problem === null) return ok('sandbox', words.sandboxWorks);
  const lacked = latestRuns.find(({ tools }) => tools.calls > 0)?.attention === 'no-sandbox';
  if (tried || lacked) return error('sandbox', withDetail(label, tried?.problem), advice);
  return ok('sandbox', words.sandboxUntried, words.howToTry);
}
