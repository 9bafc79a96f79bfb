import type { ChannelKind } from '../../shared/channel';
import { text, verbatim, type Text } from '../../shared/text';

export const serviceNames: Record<ChannelKind, Text> = {
  feishu: text('Feishu', '飞书'),
  dingtalk: text('DingTalk', '钉钉'),
  wecom: text('WeCom', '企业微信'),
  slack: verbatim('Slack'),
  ntfy: verbatim('ntfy'),
  json: text('JSON webhook', 'JSON Webhook'),
};

const signingSecret = text('Signing secret (optional)', '签名密钥（可选）');

/** What each service's address looks like, and what it calls its secret, if it has one. */
export const serviceFields: Record<ChannelKind, { example: string; secret: Text | null }> = {
  feishu: { example: 'https://open.feishu.cn/open-apis/bot/v2/hook/…', secret: signingSecret },
  dingtalk: {
    example: 'https://oapi.dingtalk.com/robot/send?access_token=…',
    secret: signingSecret,
  },
  wecom: { example: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=…', secret: null },
  slack: { example: 'https://hooks.slack.com/services/…', secret: null },
  ntfy: {
    example: 'https://ntfy.sh/…',
    secret: text('Access token (optional)', '访问令牌（可选）'),
  },
  json: { example: 'https://…', secret: signingSecret },
};

export const channelWords = {
  intro: text(
    'Where outcomes can be sent. Each task picks its own, under Notifications and channels.',
    '运行结果可以发送到这些地方。在任务的“通知与渠道”中选择要用哪些。',
  ),
  none: text('No channels yet', '还没有渠道'),
  noneAdvice: text(
    'Add one for Feishu, DingTalk, WeCom, Slack, ntfy or a webhook of your own.',
    '可以添加飞书、钉钉、企业微信、Slack、ntfy 或你自己的 Webhook。',
  ),
  add: text('Add a channel', '添加渠道'),
  edit: (name: string): Text => text(`Edit ${name}`, `编辑${name}`),
  remove: (name: string): Text => text(`Remove ${name}`, `移除${name}`),
  removeQuestion: (name: string): Text => text(`Remove “${name}”?`, `移除“${name}”？`),
  removeWarning: text(
    'Its address and secret are deleted, and tasks stop sending to it.',
    '它的地址和密钥会被删除，任务也不会再向它发送。',
  ),
  test: text('Send test', '发送测试'),
  sent: (name: string): Text => text(`A test was sent to “${name}”`, `已向“${name}”发送测试消息`),
  service: text('Service', '服务'),
  name: text('Name', '名称'),
  address: text('Address', '地址'),
  kept: text('Saved. Type to replace it.', '已保存，输入新值即可替换'),
  secretKept: text('As it is. Type to replace it.', '保持不变，输入新值即可替换'),
  forgetSecret: text('Remove the saved secret', '删除已保存的密钥'),
  writeOnly: text(
    'The address and the secret are stored encrypted on this computer, and are never shown again or exported.',
    '地址和密钥加密后保存在本机，之后不会再显示，也不会被导出。',
  ),
};
