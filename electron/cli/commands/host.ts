import { Argument } from 'commander';
import type { OutputOf } from '../../../shared/commands';
import type { HostStatus } from '../../../shared/host';
import { call } from '../connection';
import { fail } from '../failure';
import { say, words } from '../language';
import { command, option, show } from '../program';
import { details, shorten, table } from '../table';
import { fileText, wholeNumber } from '../values';
import { hostRows } from '../views/host';
import { localTime } from '../views/time';

export function addHostCommands(): void {
  command({
    usage: 'connect [address]',
    about: ['connect to DSH, or with no address look for it', '连接 DSH；不带地址则自动查找'],
    options: [
      option('--start', 'start DSH unless it is running', '若 DSH 未运行则启动它'),
      option('--forget', 'drop the saved address first', '先清除已保存的地址'),
    ],
    examples: [
      'connect http://127.0.0.1:3080',
      'connect - < line-that-dsh-printed.txt',
      'connect --start',
    ],
  }).action(
    async (typed: string | undefined, { start, forget }: Record<string, true | undefined>) => {
      const address = typed === '-' ? await fileText('-', 'address') : (typed ?? null);
      if (!start) return report(await call('host.connect', { address, forget }));
      if (address !== null || forget) await call('host.connect', { address, forget });
      await report(await call('host.start', {}));
    },
  );

  command({
    usage: 'catalog',
    about: ["DSH's workspaces, presets and models", 'DSH 的工作区、预设和模型'],
    options: [option('--tools [preset]', "a preset's tools instead", '改为列出某个预设的工具')],
  }).action(async ({ tools }: { tools?: string | true }) =>
    tools
      ? showTools(tools === true ? undefined : tools)
      : show(await call('host.catalog', {}), catalogTables),
  );

  command({
    usage: 'conversations',
    about: ["DSH's conversations, the latest first", 'DSH 的对话，最新的在前'],
    options: [
      option('--search <words>', 'only those with these words', '只列出包含这些词的对话'),
      option('--limit <n>', 'default: 100', '默认 100 个', wholeNumber(1, 1000)),
    ],
  }).action(async (flags: { search?: string; limit?: number }) =>
    show(await call('host.conversations', flags), (conversations) =>
      table(
        words('ID,UPDATED,TITLE,WORKSPACE', 'ID,更新时间,标题,工作区'),
        conversations.map((each) => [
          each.id,
          localTime(each.updatedAt),
          each.title,
          each.workspacePath,
        ]),
      ),
    ),
  );

  command({
    usage: 'conversation <conversation>',
    about: ["one conversation's permission, model and address", '某个对话的权限、模型和地址'],
  }).action(async (id: string) =>
    show(await call('host.conversation', { id }), ({ title, permission, model, browserUrl }) =>
      details([
        [words('Title', '标题'), title],
        [words('Permission', '权限'), permission],
        [words('Model', '模型'), model && `${model.provider}/${model.model}`],
        [words('Open', '打开'), browserUrl],
      ]),
    ),
  );

  integration('tools', 'host.setTools', [
    "let DSH's agents schedule tasks",
    '让 DSH 的智能体能够安排任务',
  ]);
  integration('bridge', 'host.setBridge', [
    "Belfry's plugin in DSH, which finds it, logs in, and pins a task's model",
    'Belfry 在 DSH 中的插件：自动查找并登录 DSH，为任务单独指定模型',
  ]);
}

function integration(
  name: 'tools' | 'bridge',
  change: 'host.setTools' | 'host.setBridge',
  about: [string, string],
): void {
  command({ usage: name, about })
    .addArgument(
      new Argument('[action]', words('without one, only look', '不提供则只查看状态')).choices([
        'install',
        'remove',
      ]),
    )
    .action(async (action?: string) => {
      const installed = action
        ? await call(change, { installed: action === 'install' })
        : await call('host.integrations', {});
      await show(installed, () =>
        installed[name] ? words('Installed.', '已安装。') : words('Not installed.', '未安装。'),
      );
    });
}

async function report(host: HostStatus): Promise<void> {
  await show(host, () => details(hostRows(host)));
  if (host.state !== 'connected' && host.problem) fail(say(host.problem));
}

async function showTools(preset: string | undefined): Promise<void> {
  const tools = await call('host.tools', { preset });
  if (!tools)
    return fail(
      words(
        'Only the bridge can list tools. Run "belfry bridge install".',
        '只有桥接插件才能列出工具。请运行“belfry bridge install”。',
      ),
    );
  const { DEFAULT_OPTIONS } = await import('../../../shared/task');
  const { toolLimitOf } = await import('../../../shared/task/tools');
  const { familyOf, permits } = await import('../../../shared/tool-limit');
  const setOf = (name: string): string =>
    (['lean', 'standard'] as const).find((set) =>
      permits(toolLimitOf({ ...DEFAULT_OPTIONS, tools: set }), name),
    ) ?? '';
  await show(tools, () =>
    table(
      words('TOOL,GROUP,SET,ABOUT', '工具,分组,工具集,说明'),
      tools.map(({ name, description }) => [
        name,
        familyOf(name) === name ? '' : familyOf(name),
        setOf(name),
        shorten(description),
      ]),
    ),
  );
}

async function catalogTables({
  workspaces,
  presets,
  models,
}: OutputOf<'host.catalog'>): Promise<string> {
  const tables = await Promise.all([
    table(
      words('TITLE,WORKSPACE', '标题,工作区'),
      workspaces.map(({ title, path }) => [title, path]),
    ),
    table(
      words('PRESET,ENFORCES READ-ONLY', '预设,强制只读'),
      presets.map(({ id, enforcesReadOnly }) => [
        id,
        enforcesReadOnly ? words('yes', '是') : words('no', '否'),
      ]),
    ),
    table(
      words('MODEL,EFFORTS', '模型,推理强度'),
      models.map(({ provider, model, efforts }) => [`${provider}/${model}`, efforts.join(', ')]),
    ),
  ]);
  return tables.join('\n\n');
}
