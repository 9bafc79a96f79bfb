import { text, type Text } from '../text';

export const inputWords = {
  input: text('Input', '输入'),
  runWith: text('Run with input…', '带输入运行…'),
  title: (name: string): Text => text(`Run "${name}" with input`, `带输入运行“${name}”`),
  about: text(
    'The agent gets this after its instruction, marked as data. It is kept in the record.',
    '智能体会在指令之后收到这段内容，并被告知它只是数据。它会保存在运行记录中。',
  ),
  run: text('Run', '运行'),
  events: (count: number): Text => text(`${count} events`, `${count} 个事件`),
};
