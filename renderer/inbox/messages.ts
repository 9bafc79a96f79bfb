import type { Proposal } from '../../shared/proposal';
import { text, type Text } from '../../shared/text';

export const sectionNames = {
  needsYou: text('Needs you', '需要你处理'),
  problems: text('Went wrong', '出了问题'),
  results: text('Results', '结果'),
  open: text('In progress', '进行中'),
  upcoming: text('Coming up', '即将运行'),
};

export const proposalTitles: Record<Proposal['action'], Text> = {
  create: text('An agent proposes a new task', '智能体提议新建任务'),
  update: text('An agent proposes to change this task', '智能体提议修改此任务'),
  pause: text('An agent proposes to pause this task', '智能体提议暂停此任务'),
  resume: text('An agent proposes to resume this task', '智能体提议恢复此任务'),
  run: text('An agent proposes to run this task now', '智能体提议立即运行此任务'),
  remove: text(
    'An agent proposes to delete this task and its records',
    '智能体提议删除此任务及其运行记录',
  ),
};

export const words = {
  markAllRead: text('Mark all as read', '全部标为已读'),
  moreUnread: text(
    'Older unread results appear as you read these.',
    '读完这些后，会显示更早的未读结果。',
  ),
  quiet: text('Nothing needs you', '没有需要你处理的事'),
  quietAdvice: text(
    'Results, failures and questions arrive here. No task is due, so resume one or add another.',
    '结果、故障和提问都会出现在这里。目前没有待运行的任务，可以恢复或新建一个。',
  ),
  openRelease: text('Open download page', '打开下载页面'),
  showTasks: text('Show tasks', '查看任务'),
  nothingChosen: text('Nothing selected', '未选择任何内容'),
  chooseAdvice: text(
    'Choose from the list, or move with J and K.',
    '请从列表中选择，或按 J、K 移动。',
  ),
  proposalAdvice: text(
    'Nothing happens unless you accept. Below is all that you would grant.',
    '除非你接受，否则不会有任何变化。以下是你将授予的全部内容。',
  ),
  proposedIn: (title: string): Text => text(`From “${title}”`, `来自“${title}”`),
  outdated: text(
    'The task has changed since, so this can no longer be accepted.',
    '任务此后已被修改，无法再接受此提议。',
  ),
  accept: text('Accept', '接受'),
  accepted: text('Accepted.', '已接受。'),
  reject: text('Reject', '拒绝'),
  rejected: text('Rejected.', '已拒绝。'),
  startHost: text('Yes, start DSH when needed', '好，需要时启动 DSH'),
  neverStartHost: text('No, I start it myself', '不用，我自己启动'),
  keep: text('Keep it', '保留'),
  undo: text('Undo', '撤销'),
  openTask: text('Open task', '打开任务'),
  openReview: text('Open the review', '打开审阅'),
  openSettings: text('Open settings', '打开设置'),
};
