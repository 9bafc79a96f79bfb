import { relative } from 'node:path';
import type { Applied, ApplyResult } from '../../../shared/commands/files';
import { changeLabels, countedChanges, fileWords } from '../../../shared/messages/files';
import { call } from '../connection';
import { say, words } from '../language';
import { command, option, show } from '../program';
import { oneLine, print, printableJson } from '../terminal';
import { absolutePath } from '../values';
import { differenceLines } from '../views/differences';

export function addFileCommands(): void {
  command({
    usage: 'apply <path>',
    about: [
      'create or update tasks from a Markdown file, or a folder of them',
      '根据 Markdown 文件或其所在文件夹创建、更新任务',
    ],
    options: [
      option('--dry-run', 'only show the differences', '仅显示差异'),
      option('--prune', 'pause the tasks whose files have gone', '暂停文件已不存在的任务'),
    ],
    examples: ['apply .belfry --dry-run', 'apply .belfry --prune', 'apply digest.md'],
  }).action(async (typed: string, { dryRun, prune }: { dryRun?: true; prune?: true }) => {
    const input = { path: absolutePath(typed, 'path'), prune };
    const result = await call(dryRun ? 'files.preview' : 'files.apply', input);
    await show(result, () => applyWords(result, dryRun));
  });

  command({
    usage: 'schema',
    about: [
      "print the JSON Schema of a task file's front matter",
      '输出任务文件 front matter 的 JSON Schema',
    ],
    examples: ['schema > .belfry/task.schema.json'],
  }).action(async () => {
    const { taskFileSchema } = await import('../../../shared/task/flags/file-schema');
    print(printableJson(taskFileSchema(say)));
  });
}

function applyWords({ tasks, passedOver }: ApplyResult, dryRun = false): string {
  const remarks = [
    passedOver.length > 0 && say(fileWords.passedOver(passedOver.map(nearby))),
    tasks.some(({ change }) => change === 'gone') &&
      words(
        '--prune pauses the tasks whose files have gone.',
        '加上 --prune 可暂停文件已不存在的任务。',
      ),
    say(countedChanges(tasks)),
    dryRun && words('This was a dry run: nothing was changed.', '这只是预览，没有作任何更改。'),
  ];
  return [
    ...tasks.filter(({ change }) => change !== 'unchanged').map(taskWords),
    remarks.flatMap((line) => (line ? oneLine(line) : [])).join('\n'),
  ].join('\n\n');
}

const taskWords = ({ id, name, file, change, differences, notes }: Applied): string =>
  [
    oneLine(`${say(changeLabels[change])}: ${name} (${id}, ${nearby(file)})`),
    ...differenceLines(differences),
    ...notes.map((note) => `  ! ${oneLine(say(note))}`),
  ].join('\n');

function nearby(path: string): string {
  const short = relative('', path);
  return short.startsWith('..') ? path : short;
}
