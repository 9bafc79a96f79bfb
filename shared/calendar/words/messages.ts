import { text, type Text } from '../../text';
import { quoted } from '../messages';

const either = (spellings: string[]): Text =>
  text(
    `Write ${spellings.map(quoted).join(' or ')}.`,
    `请写成 ${spellings.map(quoted).join(' 或 ')}。`,
  );

/** A cause, and the spellings that leave no doubt. */
export function ambiguous(cause: Text, ...spellings: string[]): Text {
  const advice = either(spellings);
  return text(`${cause.en} ${advice.en}`, cause.zh + advice.zh);
}

export const causes = {
  half: (typed: string): Text =>
    text(
      `${quoted(typed)} may be before or after noon.`,
      `${quoted(typed)} 分不清是上午还是下午。`,
    ),
  midnight: text(
    'Midnight may be the start or the end of that day.',
    '午夜既可以指当天的开始，也可以指当天的结束。',
  ),
  order: (typed: string): Text =>
    text(
      `${quoted(typed)} may have the month or the day first.`,
      `${quoted(typed)} 分不清哪个是月、哪个是日。`,
    ),
  next: (typed: string): Text =>
    text(
      `${quoted(typed)} may be in this week or the next.`,
      `${quoted(typed)} 既可以指本周，也可以指下周。`,
    ),
  year: text(
    'That start may be the one that has passed, or the coming one.',
    '分不清开始日期是已经过去的那一天，还是下一个。',
  ),
  cycle: (typed: string): Text =>
    text(`${quoted(typed)} has two meanings.`, `${quoted(typed)} 有两种理解。`),
  ordinal: text(
    'That weekday may be counted in the month, or in weeks.',
    '分不清是每月的第几个星期几，还是每隔几周。',
  ),
  abbreviation: (typed: string): Text =>
    text(
      `${quoted(typed)} is an abbreviation, which may name several zones or only half of a year.`,
      `${quoted(typed)} 是时区缩写，可能对应多个时区，或只适用于半年。`,
    ),
};

export const wordProblems = {
  unknown: (words: string, typed: string): Text =>
    text(
      `${quoted(typed)} is not a rule: ${quoted(words)} is not understood. Try "tomorrow 9am", "every 2h" or "Monday, Wednesday at 9am".`,
      `无法识别规则 ${quoted(typed)} 中的 ${quoted(words)}。可以写“明天早上9点”“每2小时”或“每周一 9:00”。`,
    ),
  clash: (words: string): Text =>
    text(
      `${quoted(words)} does not fit the rest of the rule. A task has one rule, so two schedules need two tasks.`,
      `${quoted(words)} 与规则的其余部分不相容。一个任务只有一条规则，两种安排请分成两个任务。`,
    ),
  noTime: text(
    'It names no time of day. Add one, such as "09:00" or "at 9am".',
    '没有写几点。请加上时间，例如“09:00”或“早上9点”。',
  ),
  noBeat: text(
    'It names a range of hours, but not how often to run in it. Add such as "every 30m", or name one time.',
    '写了时段，但没有写多久运行一次。请加上“每30分钟”这样的间隔，或只写一个时间。',
  ),
  noDay: text(
    'It does not say on which day. Write it like "weekly mon 09:00", "monthly 15 09:00" or "every year on March 14 at 9am".',
    '没有写哪一天。请写成“每周一 9:00”“每月15号 9:00”或“每年3月14日 9:00”这样的形式。',
  ),
  nextDay: (time: string): Text =>
    text(
      `${time} at night falls on the day after. Name the day on which it falls, and write "${time}".`,
      `夜里的 ${time} 已是第二天。请写它实际所在的那一天，时间写成“${time}”。`,
    ),
  otherWeekday: (date: string): Text =>
    text(`${date} is not on that day of the week.`, `${date} 与所写的星期不符。`),
  givenTwice: text(
    'The words of the rule already set this. Give it in one place.',
    '规则的文字中已经写了这一项，请只在一处设置。',
  ),
  chineseWorkdays: text(
    'Chinese workdays and days off cannot be counted within a month. For Monday to Friday, write "last weekday of the month".',
    '不支持按法定工作日计算每月的第几天。如果指周一至周五，请写“每月最后一个工作日”。',
  ),
};
