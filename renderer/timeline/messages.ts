import { text, type Text } from '../../shared/text';

export const words = {
  range: text('Look ahead', '展望范围'),
  ranges: { day: text('Day', '一天'), week: text('Week', '一周') },
  now: text('Now', '现在'),
  planned: text('Planned', '计划运行'),
  peak: text('Peak hours', '高峰时段'),
  daysOff: text('Days off', '休息日'),
  asleep: text('Asleep or not running', '睡眠或未运行'),
  summary: (past: number, next: string | undefined): Text =>
    text(
      `Runs in the past day: ${past}. ${next ? `Next: ${next}.` : 'None planned.'}`,
      `过去一天运行 ${past} 次。${next ? `下次：${next}。` : '暂无计划。'}`,
    ),
  more: text('And more after these', '之后还有更多'),
  moreBefore: text('Earlier runs are in Records', '更早的运行见“运行记录”'),
  leftOut: (count: string): Text =>
    text(
      count === '1'
        ? '1 more task is not shown. Find it in Tasks.'
        : `${count} more tasks are not shown. Find them in Tasks.`,
      `另有 ${count} 个任务未显示，请在“任务”中查看。`,
    ),
  none: text('Nothing ran, and nothing is planned', '最近没有运行，也没有计划'),
  noneAdvice: text(
    'Add or resume a task, and its past day and coming week appear here.',
    '新建或恢复任务后，这里会显示它过去一天和未来一周的安排。',
  ),
};
