import type { ChannelStatus } from '../../../../shared/channel';
import type { Finding } from '../../../../shared/commands/host';
import { text, type Text } from '../../../../shared/text';
import { error, ok } from './findings';

const words = {
  allWell: (count: number): Text =>
    text(`Channels: ${count}, and none is failing.`, `渠道：${count} 个，均未出错。`),
  failing: (name: string, problem: Text): Text =>
    text(
      `Messages are not reaching “${name}”. ${problem.en}`,
      `消息无法发送到“${name}”。${problem.zh}`,
    ),
  mend: text(
    'Mend it in Settings, or with belfry channels edit. What has not arrived is then sent at once, as it is after a test that works.',
    '请在设置中或用 belfry channels edit 修正。修正后或测试成功后，未送达的消息会立即重发。',
  ),
};

export function channelFindings(channels: ChannelStatus[]): Finding[] {
  const failing = channels.flatMap(({ id, name, failure }) =>
    failure ? error(`channel:${id}`, words.failing(name, failure.problem), words.mend) : [],
  );
  return failing.length > 0 || channels.length === 0
    ? failing
    : [ok('channels', words.allWell(channels.length))];
}
