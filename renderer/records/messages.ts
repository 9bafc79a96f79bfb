import { text, type Text } from '../../shared/text';

export const words = {
  show: text('Show', '显示'),
  runs: text('Runs', '运行'),
  usage: text('Usage', '用量'),
  search: text('Search records', '搜索记录'),
  task: text('Task', '任务'),
  allTasks: text('All tasks', '全部任务'),
  findTask: text('Find a task', '查找任务'),
  outcome: text('Outcome', '结果'),
  outcomes: {
    all: text('Any outcome', '全部结果'),
    problems: text('Problems', '有问题'),
    unread: text('Unread', '未读'),
    toReview: text('To review', '待审阅'),
    open: text('In progress', '进行中'),
  },
  period: text('Period', '时间范围'),
  periods: {
    all: text('Any time', '全部时间'),
    today: text('Today', '今天'),
    week: text('Last 7 days', '最近 7 天'),
    month: text('Last 30 days', '最近 30 天'),
    day: text('One day', '指定日期'),
  },
  day: text('Day', '日期'),
  due: text('Due', '到期'),
  result: text('Result', '摘要'),
  export: text('Export CSV', '导出 CSV'),
  exported: (count: number): Text =>
    text(
      `${count.toLocaleString('en')} ${count === 1 ? 'record' : 'records'} exported.`,
      `已导出 ${count} 条记录。`,
    ),
  pruned: (when: string): Text =>
    text(
      `Some records from before ${when} were pruned. Settings can keep more.`,
      `${when} 之前的部分记录已被清理。可在设置中延长保留时间。`,
    ),
  none: text('Nothing has run yet', '还没有运行记录'),
  noneAdvice: text(
    'Every occurrence leaves a record here, whether it ran or not. To see one now, choose Run now on a task.',
    '每次到期都会在这里留下记录，无论是否运行。想马上看到，可对任务点“立即运行”。',
  ),
  showTasks: text('Show tasks', '查看任务'),
  noMatch: text('No record matches', '没有符合条件的记录'),
  noMatchAdvice: text('Try other words, or fewer filters.', '换个关键词，或减少筛选条件。'),
  clear: text('Clear filters', '清除筛选'),
};

export const usageWords = {
  period: (days: number): Text => text(`Last ${days} days`, `最近 ${days} 天`),
  runs: text('Runs', '运行次数'),
  wentWrong: text('Went wrong', '出错'),
  duration: text('Average duration', '平均用时'),
  tokens: text('Tokens', 'Token'),
  peak: text('Peak', '高峰'),
  offPeak: text('Off-peak', '闲时'),
  cost: text('Cost', '费用'),
  perRun: text('Per run', '平均每次'),
  saved: text('Saved', '闲时节省'),
  savedOffPeak: text('Saved off-peak', '闲时节省'),
  prices: text('Prices', '价格'),
  byModel: text('By model', '按模型'),
  byTask: text('By task', '按任务'),
  byWeek: text('By week', '按周'),
  weekOf: (day: string): Text => text(`Week of ${day}`, `${day}起的一周`),
  none: text('Nothing ran in this period', '这段时间没有运行'),
  noneAdvice: text(
    'Outcomes, durations and tokens are charted here once a task has run.',
    '任务运行后，这里会显示结果、用时和 Token 的图表。',
  ),
};
