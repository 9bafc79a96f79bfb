import type { HostStatus } from '../../shared/host';
import { text, type Text } from '../../shared/text';

export const viewNames = {
  inbox: text('Inbox', '收件箱'),
  tasks: text('Tasks', '任务'),
  records: text('Records', '运行记录'),
  reviews: text('Reviews', '审阅'),
  timeline: text('Timeline', '时间线'),
  settings: text('Settings', '设置'),
};

export const hostStates: Record<HostStatus['state'], Text> = {
  connecting: text('Looking for DSH…', '正在查找 DSH…'),
  connected: text('DSH connected', 'DSH 已连接'),
  unreachable: text('DSH not connected', 'DSH 未连接'),
  'login-needed': text('DSH needs a login', 'DSH 需要登录'),
  starting: text('Starting DSH…', '正在启动 DSH…'),
  'start-failed': text('DSH did not start', 'DSH 启动失败'),
};

export const words = {
  views: text('Views', '视图'),
  more: text('More', '更多'),
  back: text('Back to the list', '返回列表'),
  openHost: text('Open DSH', '打开 DSH'),
  startHost: text('Start DSH', '启动 DSH'),
  connection: text('Connection settings', '连接设置'),
  connect: text('Connect', '连接'),
  offline: text(
    'Runs wait for it. Plain reminders still fire.',
    '运行会等它连上，普通提醒不受影响。',
  ),
  nothingStarts: text('Nothing starts on schedule.', '不会按计划开始任何运行。'),
  scheduleOn: text('Schedule is on', '调度运行中'),
  allPaused: text('All paused', '已全部暂停'),
  pausedUntil: (when: string): Text => text(`Until ${when}`, `至 ${when}`),
  pauseAll: {
    hour: text('Pause all for an hour', '全部暂停一小时'),
    tomorrow: text('Pause all until tomorrow', '全部暂停到明天'),
    resumed: text('Pause all until I resume', '全部暂停，直到手动恢复'),
  },
  resumeAll: text('Resume all', '全部恢复'),
  resumed: text('Resumed. Nothing is caught up.', '已恢复，暂停期间的任务不会补跑。'),
  crashed: text('This view stopped working', '此页面出错了'),
  crashedAdvice: text(
    'Your tasks keep running. Reload the window to carry on.',
    '任务仍在照常运行。重新加载窗口即可继续。',
  ),
  reload: text('Reload', '重新加载'),
};
