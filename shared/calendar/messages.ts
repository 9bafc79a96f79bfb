import { shortened } from '../shortened';
import { text, type Text } from '../text';

/** Enough of what was typed to recognise it. */
export const quoted = (typed: string): string => JSON.stringify(shortened(typed, 60));

export const ruleProblems = {
  when: (typed: string): Text =>
    text(
      `${quoted(typed)} is not a rule. Try "in 10m", "tomorrow 9am", "every 2h", "daily 09:00", "weekly mon,wed 09:00", a date and time, cron or RFC 5545 text.`,
      `无法识别规则 ${quoted(typed)}。可以写“10分钟后”“每2小时”“每天早上9点”“每周一 9:00”、日期和时间、cron 表达式或 RFC 5545 文本。`,
    ),
  zone: text(
    'It is not a time zone. Use an IANA name such as Asia/Shanghai.',
    '不是有效的时区。请使用 IANA 名称，例如 Asia/Shanghai。',
  ),
  zoneNamed: (typed: string): Text =>
    text(
      `${quoted(typed)} is not a time zone. Use an IANA name such as Asia/Shanghai.`,
      `${quoted(typed)} 不是有效的时区。请使用 IANA 名称，例如 Asia/Shanghai。`,
    ),
  time: (typed: string): Text =>
    text(
      `${quoted(typed)} is not a time of day such as 09:00.`,
      `${quoted(typed)} 不是有效的时间，应形如 09:00。`,
    ),
  date: (typed: string): Text =>
    text(
      `${quoted(typed)} is not a date such as 2027-03-14.`,
      `${quoted(typed)} 不是有效的日期，应形如 2027-03-14。`,
    ),
  dateTime: (typed: string): Text =>
    text(
      `${quoted(typed)} is not a date and time such as 2027-03-14 09:00.`,
      `${quoted(typed)} 不是有效的日期和时间，应形如 2027-03-14 09:00。`,
    ),
  skippedTime: (typed: string, zone: string): Text =>
    text(
      `${quoted(typed)} does not exist in ${zone}: the clocks skip it.`,
      `${zone} 的时钟会跳过 ${quoted(typed)}，这个时间不存在。`,
    ),
  duration: (typed: string): Text =>
    text(
      `${quoted(typed)} is not a length of time such as 90s, 30m or 1h30m.`,
      `${quoted(typed)} 不是有效的时长，应形如 90s、30m 或 1h30m。`,
    ),
  length: text(
    'It must be a whole number of seconds, from one second to 100 years.',
    '时长必须是整数秒，且在 1 秒到 100 年之间。',
  ),
  noWeekday: text('Choose at least one day.', '请至少选择一天。'),
  wholeNumber: (min: number, max: number): Text =>
    text(`It must be a whole number from ${min} to ${max}.`, `必须是 ${min} 到 ${max} 的整数。`),
  emptyHours: text('The hours must not start and end at once.', '开始和结束时间不能相同。'),
  endBeforeStart: text('The end is before the start.', '结束时间早于开始时间。'),
  onlyRepeating: text('Only a repeating rule can have this.', '只有重复规则才能设置此项。'),
  past: text('That time is in the past.', '该时间已经过去。'),
  never: text('The rule never fires.', '这条规则永远不会触发。'),
  neverWith: (parts: string): Text =>
    text(
      `The rule never fires: no time satisfies its ${parts}.`,
      `这条规则永远不会触发：没有时间符合 ${parts}。`,
    ),
  neverOnDate: text(
    'The rule never fires: no date matches its day-of-month and month fields.',
    '这条规则永远不会触发：没有日期同时符合日期和月份字段。',
  ),
  usedUp: (part: string): Text =>
    text(
      `The rule never fires again: its ${part} has been reached.`,
      `这条规则不会再触发：已达到 ${part}。`,
    ),
  filteredOut: text(
    'The rule never fires: this leaves out every occurrence.',
    '这条规则永远不会触发：此项排除了所有触发时间。',
  ),
  tooFast: (part: Text): Text =>
    text(
      `${part.en} repeats faster than once a minute, which is the shortest repeat.`,
      `${part.zh}的重复间隔短于 1 分钟，最短只能每分钟一次。`,
    ),
  cronShape: (typed: string): Text =>
    text(
      `${quoted(typed)} is not a cron expression: it takes 5 fields, 6 with seconds first, or a macro such as @daily.`,
      `${quoted(typed)} 不是 cron 表达式：应为 5 个字段、以秒开头的 6 个字段，或 @daily 这样的宏。`,
    ),
  cronField: (name: Text, typed: string, min: number, max: number): Text =>
    text(
      `The cron ${name.en} field cannot be ${quoted(typed)}: its values, ranges and steps lie within ${min}-${max}.`,
      `cron 的${name.zh}字段不能是 ${quoted(typed)}：取值、范围和步长应在 ${min}-${max} 之内。`,
    ),
  rruleLine: (line: string): Text =>
    text(
      `${quoted(line)} is not a DTSTART, RRULE or EXDATE line.`,
      `${quoted(line)} 不是 DTSTART、RRULE 或 EXDATE 行。`,
    ),
  rruleOnce: (name: string): Text =>
    text(`The rule needs exactly one ${name}.`, `规则中的 ${name} 必须恰好出现一次。`),
  rrulePart: (part: string): Text =>
    text(
      `${quoted(part)} is unknown or out of range in an RFC 5545 rule.`,
      `RFC 5545 规则中的 ${quoted(part)} 无法识别或超出范围。`,
    ),
  rruleStamp: (name: string, typed: string): Text =>
    text(
      `${name} cannot be ${quoted(typed)}: it takes a date and time from 1900 on, such as 20270314T090000.`,
      `${name} 不能是 ${quoted(typed)}：应为 1900 年以后的日期和时间，形如 20270314T090000。`,
    ),
  rruleClash: (one: string, other: string): Text =>
    text(`${one} cannot be used with ${other}.`, `${one} 不能与 ${other} 同时使用。`),
};

export const calendarNotes = {
  skippedByYou: text('You skipped this one.', '你跳过了这一次。'),
  noHolidayData: (year: number): Text =>
    text(
      `There is no Chinese holiday data for ${year}, so every Monday to Friday counts as a workday then. Load that year's holiday file in Settings.`,
      `还没有 ${year} 年的节假日数据，届时周一至周五都按工作日计算。请在设置中导入该年的节假日文件。`,
    ),
  holidayFile: (detail: Text): Text =>
    text(`It is not a holiday-cn file: ${detail.en}`, `不是 holiday-cn 格式的文件：${detail.zh}`),
  notJson: text('it is not JSON.', '内容不是 JSON。'),
  badField: (path: string): Text => text(`"${path}" is missing or wrong.`, `“${path}”缺失或有误。`),
  noDays: (year: number): Text =>
    text(
      `The file lists no holidays for ${year}. They are usually announced in the November before.`,
      `文件中没有 ${year} 年的假期。放假安排通常在前一年 11 月公布。`,
    ),
  offPeak: text(
    "Due in DeepSeek's peak hours, so it waits for off-peak.",
    '到期时正值 DeepSeek 高峰时段，将等到闲时再开始。',
  ),
  finishBy: (time: string): Text =>
    text(
      `Timed to finish by ${time} with the least time in peak hours.`,
      `已安排在 ${time} 前完成，并尽量避开高峰时段。`,
    ),
  clockGap: (time: string): Text =>
    text(`Skipped: the clocks jump over ${time} that day.`, `已跳过：当天时钟会跳过 ${time}。`),
  weekend: text('Skipped: it is a weekend.', '已跳过：当天是周末。'),
  holiday: text('Skipped: it is a Chinese public holiday.', '已跳过：当天是法定节假日。'),
  workday: text('Skipped: it is a workday.', '已跳过：当天是工作日。'),
  makeUpDay: text('Skipped: it is a make-up workday.', '已跳过：当天调休上班。'),
  outsideHours: text('Skipped: it is outside the active hours.', '已跳过：不在生效时段内。'),
  stillWaiting: text(
    'Skipped: the run before it is still waiting to start.',
    '已跳过：上一次运行仍在等待开始。',
  ),
  andMore: (note: Text, more: number): Text =>
    text(
      `${note.en} The next ${more === 1 ? 'one is' : `${more} are`} skipped too.`,
      `${note.zh}随后的 ${more} 次也会跳过。`,
    ),
};

export const titleProblems = {
  braces: text('It has {{ or }} without its other half.', '模板中的 {{ 和 }} 没有成对出现。'),
  field: (typed: string, known: string[]): Text =>
    text(
      `${quoted(typed)} is not a field. The fields are ${known.join(', ')}.`,
      `${quoted(typed)} 不是可用的字段。可用字段：${known.join('、')}。`,
    ),
  format: (field: string): Text =>
    text(
      `The format of ${quoted(field)} is empty or out of place: only scheduledAt, createdAt and startedAt take one.`,
      `${quoted(field)} 的格式为空或不适用：只有 scheduledAt、createdAt 和 startedAt 可以指定格式。`,
    ),
};
