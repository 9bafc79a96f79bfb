import type { Option } from 'commander';
import {
  CHANNEL_KINDS,
  CHANNEL_LEVELS,
  type Channel,
  type ChannelStatus,
  type TypedEndpoint,
} from '../../../shared/channel';
import { channelNamed } from '../../../shared/channel-names';
import { invalid } from '../../../shared/refusal';
import { text } from '../../../shared/text';
import { call } from '../connection';
import { say, words } from '../language';
import { command, oneOf, option, show } from '../program';
import { table } from '../table';
import { fileText } from '../values';

type ChannelFlags = TypedEndpoint & Partial<Pick<Channel, 'name' | 'level' | 'allTasks'>>;

const oneInput = text('Only one value can come from standard input.', '只能从标准输入读取一个值。');

// prettier-ignore
const channelOptions = (): Option[] => [
  option('--url <url>', "the webhook's address, or the mail server; - reads standard input", 'Webhook 地址或邮件服务器；- 表示从标准输入读取'),
  option('--secret <secret>', 'its signing key, token or password; - reads standard input', '签名密钥、令牌或密码；- 表示从标准输入读取'),
  option('--to <recipients>', "mail addresses, or Telegram's chat id", '收件人地址，或 Telegram 的聊天 ID'),
  option('--user <name>', 'the user name at the mail server', '邮件服务器的用户名'),
  option('--from <address>', 'the sender of mail, if not the user', '发件人（默认为用户名）'),
  oneOf(option('--level <level>', 'everything, or only problems and requests', '全部消息，或仅问题和请求'), [...CHANNEL_LEVELS]),
  option('--all-tasks', 'serve every task, and not only those that name it', '用于所有任务，而不只是指定了它的任务'),
  option('--no-all-tasks', 'serve only the tasks that name it', '只用于指定了它的任务'),
];

export function addChannelCommands(): void {
  const channels = command({
    usage: 'channels',
    about: ['where you are told of outcomes and requests', '接收结果和请求的渠道'],
    examples: [
      'channels add Team --kind feishu --url - < address.txt',
      'channels add Phone --kind ntfy --url https://ntfy.sh/TOPIC --level problems --all-tasks',
      'channels add Mail --kind email --url smtp.example.com:465 --to me@example.com --user me@example.com --secret -',
      'channels test Team',
      'edit ID --channel Team',
    ],
  });

  command(
    {
      usage: 'list',
      about: ['list them, and how they stand', '列出渠道及其状态'],
      isDefault: true,
    },
    channels,
  ).action(async () => show(await call('channels.list', {}), channelTable));

  const kind = oneOf(option('--kind <kind>', 'the service', '服务类型'), [
    ...CHANNEL_KINDS,
  ]).makeOptionMandatory();
  command(
    { usage: 'add <name>', about: ['add one', '添加渠道'], options: [kind, ...channelOptions()] },
    channels,
  ).action((name: string, flags: ChannelFlags & Pick<Channel, 'kind'>) =>
    save({ name, kind: flags.kind }, flags),
  );

  command(
    {
      usage: 'edit <channel>',
      about: ['change one', '修改渠道'],
      options: [option('--name <name>', 'a new name', '新名称'), ...channelOptions()],
    },
    channels,
  ).action(async (name: string, flags: ChannelFlags) => save(await find(name), flags));

  command(
    { usage: 'test <channel>', about: ['send a test message', '发送测试消息'] },
    channels,
  ).action(async (name: string) =>
    show(await call('channels.test', { id: (await find(name)).id }), () =>
      words('Sent.', '已发送。'),
    ),
  );

  command({ usage: 'remove <channel>', about: ['remove one', '删除渠道'] }, channels).action(
    async (name: string) =>
      show(await call('channels.remove', { id: (await find(name)).id }), () =>
        words('Removed.', '已删除。'),
      ),
  );
}

const find = async (name: string): Promise<Channel> =>
  channelNamed((await call('settings.get', {})).channels, name);

async function save(channel: Pick<Channel, 'name' | 'kind'>, flags: ChannelFlags): Promise<void> {
  if (flags.url === '-' && flags.secret === '-') throw invalid('--secret', oneInput);
  const saved = await call('channels.save', {
    ...channel,
    ...flags,
    url: flags.url === '-' ? (await fileText('-', '--url')).trim() : flags.url,
    secret: flags.secret === '-' ? (await fileText('-', '--secret')).trim() : flags.secret,
  });
  await show(saved, async () =>
    channelTable((await call('channels.list', {})).filter(({ id }) => id === saved.id)),
  );
}

function stateOf({ failure, pending }: ChannelStatus): string {
  const state = failure ? words('failing', '发送失败') : words('ok', '正常');
  return pending > 0 ? words(`${state}, ${pending} pending`, `${state}，${pending} 条待发`) : state;
}

async function channelTable(channels: ChannelStatus[]): Promise<string> {
  if (channels.length === 0) return words('No channels.', '没有渠道。');
  const rows = await table(
    words('ID,KIND,LEVEL,TASKS,STATE,NAME', 'ID,类型,级别,任务,状态,名称'),
    channels.map((channel) => {
      const { id, kind, level, allTasks, name } = channel;
      const tasks = allTasks ? words('all', '全部') : words('chosen', '指定');
      return [id, kind, level, tasks, stateOf(channel), name];
    }),
  );
  const problems = channels.flatMap(({ name, failure }) =>
    failure ? `\n${name}: ${say(failure.problem)}` : [],
  );
  return [rows, ...problems].join('\n');
}
