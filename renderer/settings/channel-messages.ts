import type { ChannelKind, ChannelLevel, EndpointField } from '../../shared/channel';
import { text, verbatim, type Text } from '../../shared/text';

export const serviceNames: Record<ChannelKind, Text> = {
  feishu: text('Feishu', '飞书'),
  dingtalk: text('DingTalk', '钉钉'),
  wecom: text('WeCom', '企业微信'),
  slack: verbatim('Slack'),
  telegram: verbatim('Telegram'),
  ntfy: verbatim('ntfy'),
  email: text('Email', '邮件'),
  json: text('JSON webhook', 'JSON Webhook'),
};

export const levelNames: Record<ChannelLevel, Text> = {
  all: text('Everything', '全部消息'),
  problems: text('Problems and requests', '仅问题和请求'),
};

interface FieldWords {
  label: Text;
  example?: string;
}

const LABELS: Record<EndpointField, Text> = {
  url: text('Address', '地址'),
  secret: text('Signing secret (optional)', '签名密钥（可选）'),
  to: text('Recipients', '收件人'),
  user: text('User name (optional)', '用户名（可选）'),
  from: text('Sender, if not the user (optional)', '发件人（可选，默认为用户名）'),
};

/** What each service's values look like, and what it has its own name for. */
const OWN_WORDS: Record<ChannelKind, Partial<Record<EndpointField, Partial<FieldWords>>>> = {
  feishu: { url: { example: 'https://open.feishu.cn/open-apis/bot/v2/hook/…' } },
  dingtalk: { url: { example: 'https://oapi.dingtalk.com/robot/send?access_token=…' } },
  wecom: { url: { example: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=…' } },
  slack: { url: { example: 'https://hooks.slack.com/services/…' } },
  telegram: {
    secret: { label: text('Bot token', '机器人令牌'), example: '123456:ABC-def…' },
    to: { label: text('Chat id', '聊天 ID'), example: '-1001234567890' },
    url: {
      label: text('API server (optional)', 'API 服务器（可选）'),
      example: 'https://api.telegram.org',
    },
  },
  ntfy: {
    url: { example: 'https://ntfy.sh/…' },
    secret: { label: text('Access token (optional)', '访问令牌（可选）') },
  },
  email: {
    url: { label: text('Mail server', '邮件服务器'), example: 'smtp.example.com:465' },
    to: { example: 'me@example.com, team@example.com' },
    secret: { label: text('Password (optional)', '密码或授权码（可选）') },
  },
  json: { url: { example: 'https://…' } },
};

export const fieldWords = (kind: ChannelKind, field: EndpointField): FieldWords => ({
  label: LABELS[field],
  ...OWN_WORDS[kind][field],
});

export const channelWords = {
  intro: text(
    'Where you hear of outcomes, and of what needs you. A channel serves all tasks, or only those that you choose it for in the editor.',
    '运行结果和需要你处理的事项会发送到这里。渠道可以用于所有任务，也可以在任务的“通知与渠道”中选用。',
  ),
  none: text('No channels yet', '还没有渠道'),
  noneAdvice: text(
    'Add one for Feishu, DingTalk, WeCom, Slack, Telegram, ntfy, email or a webhook of your own.',
    '可以添加飞书、钉钉、企业微信、Slack、Telegram、ntfy、邮件或你自己的 Webhook。',
  ),
  add: text('Add a channel', '添加渠道'),
  edit: (name: string): Text => text(`Edit ${name}`, `编辑${name}`),
  remove: (name: string): Text => text(`Remove ${name}`, `移除${name}`),
  removeQuestion: (name: string): Text => text(`Remove “${name}”?`, `移除“${name}”？`),
  removeWarning: text(
    'Its address and secret are deleted, tasks stop sending to it, and what has not gone yet is dropped.',
    '它的地址和密钥会被删除，任务不会再向它发送，尚未发出的消息也会作废。',
  ),
  test: text('Send test', '发送测试'),
  sent: (name: string): Text => text(`A test was sent to “${name}”`, `已向“${name}”发送测试消息`),
  service: text('Service', '服务'),
  name: text('Name', '名称'),
  level: text('What to send', '发送哪些消息'),
  allTasks: text('All tasks', '所有任务'),
  allTasksAbout: text(
    'Also those that do not pick it, and those made later.',
    '包括没有选用它的任务，以及以后创建的任务。',
  ),
  servingAll: (names: string[]): Text =>
    text(`For all tasks already: ${names.join(', ')}`, `已用于所有任务：${names.join('、')}`),
  pending: (count: number): Text => text(`${count} pending`, `${count} 条待发`),
  failingSince: (time: string, problem: Text): Text =>
    text(`Failing since ${time}. ${problem.en}`, `自 ${time} 起发送失败。${problem.zh}`),
  kept: text('Saved. Type to replace it.', '已保存，输入新值即可替换'),
  secretKept: text('As it is. Type to replace it.', '保持不变，输入新值即可替换'),
  forgetSecret: text('Remove the saved secret', '删除已保存的密钥'),
  writeOnly: text(
    'The address and the secret are stored encrypted on this computer, and are never shown again or exported.',
    '地址和密钥加密后保存在本机，之后不会再显示，也不会被导出。',
  ),
};
