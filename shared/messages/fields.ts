import { text, type Text } from '../text';

export const fieldProblems = {
  empty: text('It must not be empty.', '不能为空。'),
  missing: text('It is required.', '必须提供。'),
  malformed: text('It is not in a form that Belfry takes.', '格式不正确。'),
  tooLong: (limit: number): Text =>
    text(`It is longer than ${limit} characters.`, `不能超过 ${limit} 个字符。`),
  tooMany: (limit: number): Text =>
    text(`It has more than ${limit} items.`, `不能超过 ${limit} 项。`),
  atLeast: (limit: string): Text => text(`It must be at least ${limit}.`, `不能小于 ${limit}。`),
  atMost: (limit: string): Text => text(`It must be at most ${limit}.`, `不能大于 ${limit}。`),
  expected: ({ en, zh }: Text): Text => text(`It must be ${en}.`, `必须是${zh}。`),
  oneOf: (values: string[]): Text =>
    text(`It must be one of: ${values.join(', ')}.`, `必须是以下之一：${values.join('、')}。`),
  unknownKeys: (keys: string[]): Text =>
    text(`There is no such field: ${keys.join(', ')}.`, `没有这个字段：${keys.join('、')}。`),
};

export const editProblems = {
  noLeader: text('Choose the task to follow.', '请选择要跟随的任务。'),
  nothingToWatch: text(
    'Files and commits are watched in a workspace. Choose a new or a rolling conversation, which has one.',
    '文件和提交只能在工作区中监视。请选择带有工作区的新对话或滚动对话。',
  ),
  utcText: text(
    'This RFC 5545 text starts in UTC. Give the text again with DTSTART;TZID=.',
    '这段 RFC 5545 文本以 UTC 为起点。请改用 DTSTART;TZID= 重新提供。',
  ),
  onlyRolling: text('Only a rolling conversation is renewed.', '只有滚动对话才会换新。'),
  wholeModel: text('Give both the provider and the model.', '请同时指定提供方和模型。'),
};

/** What a value should have been, by the name of its type or format. */
export const valueKinds: Partial<Record<string, Text>> = {
  string: text('text', '文本'),
  number: text('a number', '数字'),
  int: text('a whole number', '整数'),
  boolean: text('true or false', ' true 或 false'),
  array: text('a list', '列表'),
  object: text('an object', '对象'),
  record: text('an object', '对象'),
  date: text('a date such as 2027-03-14', '日期，如 2027-03-14'),
  datetime: text(
    'an instant in UTC such as 2027-03-14T09:00:00Z',
    ' UTC 时间，如 2027-03-14T09:00:00Z',
  ),
  time: text('a time of day such as 09:00', '时刻，如 09:00'),
  url: text('a web address', '网址'),
};
