import type { Channel } from '../../../shared/channel';
import type { Option } from 'commander';
import { channelNamed } from '../../../shared/channel-names';
import { call } from '../connection';
import { words } from '../language';
import { command, oneOf, option, show } from '../program';
import { table } from '../table';
import { fileText } from '../values';

interface ChannelFlags {
  name?: string;
  url?: string;
  secret?: string;
}

const secretOptions = (): Option[] => [
  option(
    '--url <url>',
    "the webhook's address; - reads standard input",
    'Webhook 地址；- 表示从标准输入读取',
  ),
  option(
    '--secret <secret>',
    'its signing key or token; - reads standard input',
    '签名密钥或令牌；- 表示从标准输入读取',
  ),
];

export function addChannelCommands(): void {
  const channels = command({
    usage: 'channels',
    about: ['where outcomes can be sent', '可接收结果的渠道'],
    examples: [
      'channels add Team --kind feishu --url - < address.txt',
      'channels test Team',
      'edit ID --channel Team',
    ],
  });

  command({ usage: 'list', about: ['list them', '列出渠道'], isDefault: true }, channels).action(
    async () => show((await call('settings.get', {})).channels, channelTable),
  );

  const kind = oneOf(option('--kind <kind>', 'the service', '服务类型'), [
    'feishu',
    'dingtalk',
    'wecom',
    'slack',
    'ntfy',
    'json',
  ]).makeOptionMandatory();
  command(
    { usage: 'add <name>', about: ['add one', '添加渠道'], options: [kind, ...secretOptions()] },
    channels,
  ).action((name: string, flags: ChannelFlags & Pick<Channel, 'kind'>) =>
    save({ name, kind: flags.kind }, flags),
  );

  command(
    {
      usage: 'edit <channel>',
      about: ['change one', '修改渠道'],
      options: [option('--name <name>', 'a new name', '新名称'), ...secretOptions()],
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

async function save(channel: Omit<Channel, 'id'>, flags: ChannelFlags): Promise<void> {
  const saved = await call('channels.save', {
    ...channel,
    name: flags.name ?? channel.name,
    url: flags.url === '-' ? (await fileText('-', '--url')).trim() : flags.url,
    secret: flags.secret === '-' ? (await fileText('-', '--secret')).trim() : flags.secret,
  });
  await show(saved, () => channelTable([saved]));
}

async function channelTable(channels: Channel[]): Promise<string> {
  if (channels.length === 0) return words('No channels.', '没有渠道。');
  return table(
    words('ID,KIND,NAME', 'ID,类型,名称'),
    channels.map(({ id, kind, name }) => [id, kind, name]),
  );
}
