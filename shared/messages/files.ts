import type { Applied } from '../commands/files';
import { text, type Text } from '../text';

export const changeLabels: Record<Applied['change'], Text> = {
  created: text('New', '新建'),
  updated: text('Changed', '修改'),
  unchanged: text('Unchanged', '未变'),
  pruned: text('Paused, its file has gone', '文件已不存在，暂停'),
  gone: text('Left running, its file has gone', '文件已不存在，继续运行'),
};

const COUNTED: Record<Applied['change'], (count: number) => Text> = {
  created: (count) => text(`${count} new`, `新建 ${count} 个`),
  updated: (count) => text(`${count} changed`, `修改 ${count} 个`),
  pruned: (count) => text(`${count} paused`, `暂停 ${count} 个`),
  gone: (count) => text(`${count} without a file`, `${count} 个没有文件`),
  unchanged: (count) => text(`${count} unchanged`, `${count} 个未变`),
};

export function countedChanges(tasks: Pick<Applied, 'change'>[]): Text {
  const parts = Object.entries(COUNTED).flatMap(([change, say]) => {
    const count = tasks.filter((task) => task.change === change).length;
    return count > 0 ? [say(count)] : [];
  });
  if (parts.length === 0) return text('Nothing to change.', '没有需要更改的内容。');
  return text(
    `${parts.map(({ en }) => en).join(', ')}.`,
    `${parts.map(({ zh }) => zh).join('，')}。`,
  );
}

const NAMED = 5;

export const fileWords = {
  passedOver(paths: string[]): Text {
    const list = paths.slice(0, NAMED).join(', ') + (paths.length > NAMED ? ', …' : '');
    return text(`Not task files: ${list}`, `不是任务文件：${list}`);
  },
};

export const pathProblems = {
  missing: (path: string): Text => text(`There is no file at ${path}.`, `找不到文件 ${path}。`),
  unreadable: (path: string, code: string): Text =>
    text(`${path} cannot be read (${code}).`, `无法读取 ${path}（${code}）。`),
};
