import { text, type Text } from '../../shared/text';

const tasks = (count: number): string =>
  count === 1 ? '1 task' : `${count.toLocaleString('en')} tasks`;

export const words = {
  search: text('Search tasks', '搜索任务'),
  status: text('Status', '状态'),
  all: text('All', '全部'),
  task: text('Task', '任务'),
  next: text('Next run', '下次运行'),
  health: text('Health', '状况'),
  recent: text('Recent', '最近结果'),
  recentOf: (outcomes: string): Text =>
    text(`Records. Latest: ${outcomes}`, `运行记录。最近：${outcomes}`),
  neverRan: text('No runs yet', '尚未运行'),
  pausedUntil: (when: string): Text => text(`Resumes ${when}`, `${when} 恢复`),
  happenedAt: (when: string): Text => text(`Happened ${when}`, `${when} 已发生`),
  startAgain: text('Start again', '重新开始'),
  pausedByFailures: text('Paused after failures', '因连续失败暂停'),
  select: (name: string): Text => text(`Select ${name}`, `选择 ${name}`),
  selectAll: text('Select all', '全选'),
  selected: (count: number): Text => text(`${tasks(count)} selected`, `已选 ${count} 个任务`),
  clear: text('Clear selection', '取消选择'),
  changed: (count: number): Text => text(`${tasks(count)} changed.`, `已更改 ${count} 个任务。`),
  runNow: text('Run now', '立即运行'),
  skipNext: text('Skip next', '跳过下一次'),
  skipped: (when: string): Text => text(`Skipped the run of ${when}.`, `已跳过 ${when} 的运行。`),
  undo: text('Undo', '撤销'),
  undoSkip: text('Undo skip', '撤销跳过'),
  unskipped: text('It will run after all.', '已恢复这次运行。'),
  allPaused: text('All paused', '已全部暂停'),
  edit: text('Edit', '编辑'),
  view: text('View', '查看'),
  review: text('Review in the inbox', '在收件箱中确认'),
  records: text('Records', '运行记录'),
  pause: text('Pause', '暂停'),
  pauseFor: {
    hour: text('Pause for an hour', '暂停一小时'),
    tomorrow: text('Pause until tomorrow', '暂停到明天'),
    resumed: text('Pause until I resume', '暂停，直到手动恢复'),
  },
  resume: text('Resume', '恢复'),
  duplicate: text('Duplicate', '创建副本'),
  remove: text('Delete', '删除'),
  removeOne: (name: string): Text => text(`Delete “${name}”?`, `删除“${name}”？`),
  removeMany: (count: number): Text => text(`Delete ${tasks(count)}?`, `删除 ${count} 个任务？`),
  removeBody: text(
    'Records are deleted too, for good. A prompt already delivered is not taken back, and conversations stay in DSH.',
    '运行记录会一并永久删除。已送达的指令不会撤回，对话仍保留在 DSH 中。',
  ),
  removed: text('Deleted.', '已删除。'),
  none: text('No tasks yet', '还没有任务'),
  noneAdvice: text(
    'Write an instruction and say when. Belfry hands it to DSH on time, and tells you how it ended.',
    '写下指令并设定时间，Belfry 会准时交给 DSH，并告诉你结果。',
  ),
  import: text('Import tasks', '导入任务'),
  noMatch: text('No task matches', '没有符合条件的任务'),
  noMatchAdvice: text('Try other words, or look in all tasks.', '换个关键词，或查看全部任务。'),
  showAll: text('Show all tasks', '显示全部任务'),
};

export const fieldNames = {
  name: text('Name', '名称'),
  rule: text('Rule', '规则'),
  target: text('Runs in', '运行位置'),
  prompt: text('Instruction', '指令'),
};

export const valueWords = {
  before: text('Was:', '原为：'),
  changed: text('Changed', '有改动'),
  targets: {
    new: text('A new conversation each time', '每次新建对话'),
    existing: text('An existing conversation', '已有对话'),
    rolling: text('A rolling conversation', '滚动对话'),
    notification: text('A notification only', '仅通知'),
  },
  renewed: text('renewed after', '更换条件'),
  renewUnits: {
    runs: text('runs', '次运行'),
    days: text('days', '天'),
    tokens: text('tokens', 'Token'),
  },
  conversationPermission: text('Whatever that conversation may do', '沿用该对话自身的权限'),
  unconfined: text(
    'Can run on this computer as you, outside DSH’s sandbox.',
    '可能以你的身份在本机运行，不受 DSH 沙箱限制。',
  ),
};
