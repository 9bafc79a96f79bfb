// A request in words, for the window, the command line and the channels alike.
import type { PendingRequest, Question } from '../run';
import { text, type Text } from '../text';

export const optionsOf = (question: Question): { label: string; description: string }[] =>
  question.options.map((label, index) => ({
    label,
    description: question.descriptions?.[index] ?? '',
  }));

export const questionText = (question: Question): string =>
  [
    question.text,
    ...optionsOf(question).map(({ label, description }) =>
      description ? `• ${label}: ${description}` : `• ${label}`,
    ),
  ].join('\n');

export const approvalText = ({ detail, diff }: PendingRequest & { kind: 'approval' }): string =>
  diff ? `${detail}\n${diff}` : detail;

export const requestMessages = {
  timeLeft: (left: string): Text =>
    text(`Denied in ${left} unless you answer`, `${left}后仍未回应将自动拒绝`),
  notCompared: text(
    'Belfry could not compare this with the file. A write replaces all that the file holds.',
    'Belfry 无法与现有文件比较。写入会替换文件的全部内容。',
  ),
  noChange: text('The text of every line stays as it is.', '每一行的文字都不会改变。'),
};
