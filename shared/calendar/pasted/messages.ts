import { text, type Text } from '../../text';
import { quoted } from '../messages';

export const pasteCauses = {
  quartz: (field: string, inQuartz: string, inCron: string): Text =>
    text(
      `The day of the week ${quoted(field)} means ${inQuartz} in Quartz, which counts from Sunday as 1, but ${inCron} in cron.`,
      `星期字段 ${quoted(field)} 在 Quartz 中（周日为 1）是 ${inQuartz}，在 cron 中却是 ${inCron}。`,
    ),
  command: (command: string): Text =>
    text(
      `This is a whole crontab line, and its command ${quoted(command)} belongs in the task's instruction.`,
      `这是一整行 crontab，其中的命令 ${quoted(command)} 应写在任务的指令里。`,
    ),
  hash: text(
    "Jenkins replaces H with a value from the job's name, which is not known here.",
    'Jenkins 会按任务名称把 H 换成某个值，这里无从得知。',
  ),
  aws: text(
    'This is cron as AWS writes it: the year comes last, and the zone is UTC unless it is set elsewhere.',
    '这是 AWS 的 cron 写法：最后一个字段是年份，时区默认为 UTC。',
  ),
  year: (year: string): Text =>
    text(
      `Cron has no year field here: give ${quoted(year)} as the rule's start and end.`,
      `这里的 cron 没有年份字段：请用开始和结束时间来表示 ${quoted(year)}。`,
    ),
  nearestWeekday: text(
    "Quartz's W, the nearest weekday, is not supported.",
    '不支持 Quartz 的 W（最近的工作日）。',
  ),
};

export const pasteProblems = {
  several: text(
    'It holds more than one schedule. A task has one rule, so make a task for each.',
    '其中有多个时间安排。一个任务只有一条规则，请为每个安排各建一个任务。',
  ),
  twoZones: text('It names two time zones.', '其中写了两个不同的时区。'),
  cancelled: text('The calendar event is cancelled.', '这个日历事件已经取消。'),
};
