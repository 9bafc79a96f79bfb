import { expect, test } from 'vitest';
import { checkTitleTemplate, renderTitle } from './title';

const task = {
  id: 't1',
  name: '日报 {{id}} $&',
  prompt: 'First line\nsecond line',
  rule: { kind: 'cron', expression: '0 7 * * *', zone: 'Asia/Shanghai' },
  timing: { mode: 'off-peak' },
  createdAt: '2026-12-01T04:00:00.000Z',
};
const run = {
  dueAt: Date.parse('2027-01-02T23:05:09.040Z'),
  startedAt: Date.parse('2027-01-03T05:00:00Z'),
  conversationId: 'c1',
  zone: 'Asia/Shanghai',
};

test.each([
  ['Daily Feed · {{scheduledAt:YYYY-MM-DD}}', 'Daily Feed · 2027-01-03'],
  ['{{scheduledAt}}', '2027-01-02T23:05:09.040Z'],
  ['{{ scheduledAt:YY/M/D HH:mm:ss.SSS Z }}', '27/1/3 07:05:09.040 +08:00'],
  ['{{scheduledAt:YYYY年M月D日}}', '2027年1月3日'],
  ['{{scheduledAt:dddd, MMMM Do [at] h:mm a}}', 'Sunday, January 3rd at 7:05 am'],
  ['{{scheduledAt:GGGG-[W]WW-E gggg-w DDDD Qo}}', '2026-W53-7 2027-2 003 1st'],
  ['{{startedAt:lll}} {{createdAt:X}}', 'Jan 3, 2027 1:00 PM 1796097600'],
  ['{{name}}', '日报 {{id}} $&'],
  ['{{id}} {{sessionId}} {{mode}} {{state}}', 't1 c1 when_idle running'],
  ['{{schedule.type}} {{schedule.expression}}: {{schedule}}', 'cron 0 7 * * *: Every day at 07:00'],
  ['{{prompt}}', 'First line second line'],
  ['{{schedule.scheduledAt}}', task.name],
])('%s', (title, expected) => {
  checkTitleTemplate(title);
  expect(renderTitle({ ...task, title }, run)).toBe(expected);
});

test('with no template the name is the title, as it is', () => {
  expect(renderTitle({ ...task, title: null }, run)).toBe(task.name);
});

test('a long title is cut between characters', () => {
  const title = renderTitle({ ...task, prompt: '🚀'.repeat(500), title: '{{prompt}}' }, run);
  expect(title).toBe(`${'🚀'.repeat(199)}…`);
});

test.each([
  ['{{finishedAt}}', 'finishedAt'],
  ['{{error}}', 'error'],
  ['{{constructor}}', 'constructor'],
  ['{{}}', 'not a field'],
  ['{{name', 'other half'],
  ['name}}', 'other half'],
  ['{{name:YYYY}}', 'format'],
  ['{{scheduledAt:}}', 'format'],
])('%s is refused', (title, words) => {
  expect(() => checkTitleTemplate(title)).toThrow(new RegExp(`^title: .*${words}`));
});
