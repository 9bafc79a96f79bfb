import type { SendStatus, TokenUsage, ToolTally } from '../../shared/run';
import { text, type Text } from '../../shared/text';

export const words = {
  gone: text('This record is gone', '该运行记录已不存在'),
  goneWhy: text(
    'Its task was deleted, or it was pruned. Choose another from the list.',
    '所属任务已删除，或记录已被清理。请在列表中另选一条。',
  ),
  flagged: text('Done, needs a look', '已完成，需留意'),
  unread: text('Unread', '未读'),
  markRead: text('Mark as read', '标为已读'),
  markUnread: text('Mark as unread', '标为未读'),
  editTask: text('Edit task', '编辑任务'),
  taskRecords: text('All records of this task', '该任务的全部记录'),
  parent: text('The run that led to this one', '查看上一条关联运行'),
  copyLink: text('Copy browser link', '复制浏览器链接'),
  copyAnswer: text('Copy answer', '复制回答'),
  open: text('Open conversation', '打开对话'),
  cancel: text('Cancel run', '取消运行'),
  cancelTitle: text('Cancel this run?', '取消这次运行？'),
  keepRunning: text('Let it run', '继续运行'),
  runNow: text('Run now', '立即运行'),
  retry: text('Retry', '重试'),
  retryTitle: text('Send the instruction again?', '再次发送指令？'),
  continue: text('Continue', '继续'),
  snooze: text('Snooze', '稍后提醒'),
  snoozeFor: (length: string): Text => text(`For ${length}`, `${length}后`),
  snoozed: (length: string): Text =>
    text(`You will be reminded in ${length}.`, `将在 ${length}后再次提醒。`),
  started: (name: string): Text => text(`Started “${name}”.`, `已开始运行“${name}”。`),
  showRecord: text('Show record', '查看记录'),
  working: ({ en, zh }: Text): Text =>
    text(
      `${en}. The answer appears here when the run ends.`,
      `${zh}。运行结束后，回答会显示在这里。`,
    ),
  nextTry: (when: string): Text => text(`Next try: ${when}.`, `下次尝试：${when}。`),
  waitingUntil: (when: string): Text => text(`Expected to start: ${when}.`, `预计开始：${when}。`),
  uncertain: text('Its effects are uncertain', '影响无法确定'),
  occurrences: (count: string, from: string, to: string): Text =>
    text(
      `This record stands for ${count} occurrences, from ${from} to ${to}.`,
      `这条记录涵盖 ${from} 至 ${to} 的 ${count} 次计划运行。`,
    ),
  silent: text(
    'It found nothing to report, so you were not told.',
    '没有需要汇报的内容，因此未通知你。',
  ),
  archived: text(
    'Its conversation is archived, and DSH cannot open an archived one. This record keeps the answer.',
    '对话已归档，而 DSH 无法打开已归档的对话。回答保存在这条记录中。',
  ),
  setup: text('Set-up', '准备命令'),
  noOutput: text('It printed nothing.', '没有输出。'),
  instruction: text('Instruction as sent', '实际发送的指令'),
  longAnswer: (shown: string, all: string): Text =>
    text(`Showing ${shown} of ${all} characters.`, `共 ${all} 个字符，已显示 ${shown} 个。`),
  showAll: text('Show all as plain text', '以纯文本显示全部'),
  image: text('Image', '图片'),
  checked: text('Done', '已完成'),
  unchecked: text('To do', '未完成'),
};

export const stageWords = {
  title: text('From due to finished', '从到期到结束'),
  due: text('Due', '到期'),
  sent: text('Sent', '发送'),
  delivered: text('Delivered', '送达'),
  started: text('Started', '开始'),
  finished: text('Finished', '结束'),
  late: (length: string): Text => text(`${length} late`, `延迟 ${length}`),
};

export const evidenceWords = {
  delivery: text('Delivery', '投递'),
  delivered: text('DSH has the prompt', 'DSH 已收到指令'),
  unconfirmed: text('Sent, not confirmed', '已发送，未确认'),
  notSent: text('Not sent', '未发送'),
  conversation: text('Conversation', '对话'),
  attempt: text('Attempt', '尝试次数'),
  revision: text('Task revision', '任务版本'),
  request: text('Request id', '请求 ID'),
  work: text('Work', '执行'),
  notStarted: text('Not started', '未开始'),
  model: text('Model', '模型'),
  permission: text('Permission', '权限'),
  took: text('Took', '用时'),
  tools: text('Tool calls', '工具调用'),
  toolTally: ({ calls, failed, denied }: ToolTally): Text =>
    text(
      `${calls}${failed > denied ? ` · ${failed - denied} failed` : ''}${denied ? ` · ${denied} denied` : ''}`,
      `${calls}${failed > denied ? ` · ${failed - denied} 次失败` : ''}${denied ? ` · ${denied} 次被拒` : ''}`,
    ),
  tokens: text('Tokens', 'Token'),
  tokenKinds: {
    input: text('in', '输入'),
    cached: text('cached', '缓存'),
    output: text('out', '输出'),
  } satisfies Record<keyof TokenUsage, Text>,
  cost: text('Cost', '费用'),
  sends: text('Sent to', '发送到'),
  sendStates: {
    pending: text('Sending', '发送中'),
    sent: text('Sent', '已发送'),
    failed: text('Not sent', '发送失败'),
  } satisfies Record<SendStatus['state'], Text>,
  attempts: (count: number): Text => text(`${count} attempts`, `已尝试 ${count} 次`),
};

export const requestWords = {
  approval: (tool: string): Text => text(`The agent asks to use ${tool}`, `智能体请求使用 ${tool}`),
  question: text('The agent has a question', '智能体有问题要问你'),
  change: text('What it would change', '将要做出的改动'),
  approve: text('Approve once', '批准一次'),
  deny: text('Deny', '拒绝'),
  decline: text('Decline', '不回答'),
  send: text('Send answer', '发送回答'),
  ownWords: text('Answer in your own words', '用自己的话回答'),
};

export const replyWords = {
  reply: text('Reply', '回复'),
  yours: text('Your reply', '你的回复'),
  send: text('Send', '发送'),
  about: text(
    "It starts a run in the same conversation, under the task's limits.",
    '回复会在同一对话中开始一次运行，仍受该任务的各项限制。',
  ),
  aboutCopy: text(
    'The agent goes on in the same copy, and you review the result as one change.',
    '智能体会在同一份副本中继续，结果合为一份改动供你审阅。',
  ),
  aboutRequest: text(
    'The agent goes on in the same copy. Work that passes is pushed to the same branch.',
    '智能体会在同一份副本中继续，通过验证的改动将推送到同一分支。',
  ),
};

export const steerWords = {
  steer: text('Steer', '引导'),
  yours: text('What to tell the agent', '要告诉智能体的话'),
  about: text(
    "It reads this before its next step, and goes on under the task's limits.",
    '智能体会在下一步之前读到，并继续受该任务的各项限制。',
  ),
  tooLate: text(
    'The agent is no longer at work. Your words are kept: close this and choose Reply.',
    '智能体已不在工作。你输入的内容已保留：请关闭此窗口并选择“回复”。',
  ),
};
