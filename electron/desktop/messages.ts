import { text, type Text } from '../../shared/text';

const counted = (count: number, one: string, many: string): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

export const trayMessages = {
  open: text('Open Belfry', '打开 Belfry'),
  needsYou: text('Needs you', '需要你处理'),
  toReview: text('Changes to review', '改动待审阅'),
  unreadProblems: (count: number): Text =>
    text(`${counted(count, 'run', 'runs')} to look into`, `${count} 次运行需要查看`),
  proposal: (name: string): Text => text(`Proposed: ${name}`, `待确认：${name}`),
  reject: text('Reject', '拒绝'),
  review: text('Show in Belfry', '在 Belfry 中查看'),
  running: text('Running', '运行中'),
  more: (count: number): Text => text(`${count} more…`, `还有 ${count} 项…`),
  openRun: text('Open', '打开'),
  cancelRun: text('Cancel run', '取消运行'),
  next: text('Next', '接下来'),
  nothingDue: text('Nothing is scheduled', '暂无计划'),
  runNow: text('Run now', '立即运行'),
  skip: text('Skip this time', '跳过这一次'),
  edit: text('Edit…', '编辑…'),
  latest: text('Latest results', '最新结果'),
  newTask: text('New task…', '新建任务…'),
  remindMe: text('Remind me in', '稍后提醒我'),
  customReminder: text('Another time or text…', '自定义时间或内容…'),
  reminderName: text('Reminder', '提醒'),
  reminderText: (span: Text): Text =>
    text(`You asked to be reminded in ${span.en}.`, `你设定的 ${span.zh}提醒到了。`),
  span: (minutes: number): Text =>
    minutes < 60
      ? text(`${minutes} minutes`, `${minutes} 分钟`)
      : text(counted(minutes / 60, 'hour', 'hours'), `${minutes / 60} 小时`),
  pause: text('Pause all', '全部暂停'),
  pauseFor: (span: Text): Text => text(`For ${span.en}`, `暂停 ${span.zh}`),
  pauseUntilResumed: text('Until I resume', '直到我恢复'),
  resume: text('Resume all', '全部恢复'),
  resumeBefore: (time: string): Text =>
    text(`Resume all (paused until ${time})`, `全部恢复（已暂停至 ${time}）`),
  openHost: text('Open DSH', '打开 DSH'),
  connectHost: text('Connect DSH…', '连接 DSH…'),
  quit: text('Quit Belfry', '退出 Belfry'),
  states: {
    idle: text('Belfry', 'Belfry'),
    running: text('Belfry: running', 'Belfry：运行中'),
    attention: text('Belfry: needs attention', 'Belfry：需要关注'),
    paused: text('Belfry: paused', 'Belfry：已暂停'),
    disconnected: text('Belfry: DSH is not connected', 'Belfry：未连接 DSH'),
  },
};

export const alertMessages = {
  delivered: text(
    'Delivered to DSH. The agent is working on it.',
    '已投递到 DSH，智能体正在处理。',
  ),
  openToRead: text('Click to read it.', '点击查看。'),
  approval: (tool: string): Text =>
    text(`The agent asks to use ${tool}.`, `智能体请求使用 ${tool}。`),
  question: text('The agent has a question.', '智能体有一个问题。'),
  undo: text('Undo', '撤销'),
  accept: text('Accept', '接受'),
  asks: (what: Text): Text => text(`An agent asks: ${what.en}`, `智能体请求：${what.zh}`),
  clickToAccept: (what: Text): Text =>
    text(`Click to accept: ${what.en}`, `点击即接受：${what.zh}`),
  snooze: (span: Text): Text => text(`Snooze ${span.en}`, `${span.zh}后再提醒`),
  summary: (count: number): Text =>
    text(`${count} updates from Belfry`, `Belfry 有 ${count} 条动态`),
  tones: {
    request: (count: number): Text =>
      text(counted(count, 'needs you', 'need you'), `${count} 个需要你处理`),
    problem: (count: number): Text => text(`${count} to look into`, `${count} 个需要查看`),
    result: (count: number): Text => text(`${count} done`, `${count} 个已完成`),
    progress: (count: number): Text => text(`${count} running`, `${count} 个运行中`),
  },
  failedTitle: text('Notifications are not getting through', '通知无法显示'),
  failedBody: text(
    "Allow Belfry's notifications in the system's settings; macOS also needs a signed build. Results still reach the inbox.",
    '请在系统设置中允许 Belfry 发送通知；macOS 还需要已签名的版本。结果仍会进入收件箱。',
  ),
};

export const dialogMessages = {
  cannotStart: text('Belfry cannot start', 'Belfry 无法启动'),
  didNotWork: text('That did not work', '操作未成功'),
  unexpected: text(
    'Something unexpected went wrong. belfry.log in the data folder says where.',
    '发生了意外错误。详情见数据文件夹中的 belfry.log。',
  ),
  ok: text('OK', '好'),
  cancel: text('Cancel', '取消'),
  discardTitle: text('Discard your changes?', '放弃修改？'),
  draftIsLost: text(
    'What you changed in the window has not been saved.',
    '你在窗口中所做的更改尚未保存。',
  ),
  discard: text('Discard', '放弃'),
  quitTitle: text('Quit Belfry?', '退出 Belfry？'),
  quit: text('Quit', '退出'),
  willNotRun: (count: number): Text =>
    text(
      `${counted(count, 'task', 'tasks')} will not run until Belfry starts again.`,
      `在 Belfry 再次启动前，${count} 个任务不会运行。`,
    ),
  leftOpen: (count: number): Text =>
    text(
      `${counted(count, 'run has', 'runs have')} not ended. Belfry picks up where it left off at its next start.`,
      `有 ${count} 次运行尚未结束。Belfry 下次启动时会接着处理。`,
    ),
  noConversation: text('This run has no conversation.', '这次运行没有对话。'),
  archived: text(
    'The conversation is archived, so DSH does not show it. The answer is in the record.',
    '该对话已归档，DSH 不再显示。回答保留在运行记录中。',
  ),
  pageFailed: text("DSH's page did not load.", '无法加载 DSH 页面。'),
  noWorktree: text('This run has no worktree.', '这次运行没有工作树。'),
  foreignSender: text("Only Belfry's window may ask this.", '只有 Belfry 窗口可以发出此请求。'),
  loginItemTitle: text('Belfry will not start at login', 'Belfry 不会在登录时启动'),
  loginItemBody: text(
    "The system did not accept it. Allow Belfry among the system's login or start-up items.",
    '系统未接受此设置。请在系统的登录项或启动项中允许 Belfry。',
  ),
};

export const menuMessages = {
  edit: text('Edit', '编辑'),
  window: text('Window', '窗口'),
  roles: {
    hide: text('Hide Belfry', '隐藏 Belfry'),
    undo: text('Undo', '撤销'),
    redo: text('Redo', '重做'),
    cut: text('Cut', '剪切'),
    copy: text('Copy', '复制'),
    paste: text('Paste', '粘贴'),
    selectAll: text('Select All', '全选'),
    zoomIn: text('Zoom In', '放大'),
    zoomOut: text('Zoom Out', '缩小'),
    resetZoom: text('Actual Size', '实际大小'),
    minimize: text('Minimize', '最小化'),
    close: text('Close', '关闭'),
  },
};
