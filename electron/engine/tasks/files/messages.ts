import { text, type Text } from '../../../../shared/text';

export const syntaxProblems = {
  noFrontMatter: text(
    'It has no front matter. A task file starts with a line "---", its options, and another "---".',
    '文件缺少 front matter。任务文件须以一行“---”开头，随后是选项，再以一行“---”结束。',
  ),
  unclosed: text(
    'The front matter has no closing line "---".',
    'front matter 缺少结束的一行“---”。',
  ),
  yaml: (cause: string): Text =>
    text(`It is not valid YAML: ${cause}.`, `不是有效的 YAML：${cause}。`),
  notKeys: text(
    'The front matter must be lines such as "when: daily 09:00".',
    'front matter 须由“when: daily 09:00”这样的行组成。',
  ),
  repeatedKey: text('It is given more than once.', '此项出现了多次。'),
  oneValue: text(
    'It takes one value. Put a text that has brackets in quotes.',
    '此项只接受一个值。含括号的文本请加上引号。',
  ),
  unknownKey: text(
    'There is no such option. The keys are the options of "belfry add", without the dashes.',
    '没有这个选项。可用的键就是“belfry add”的选项，去掉前面的短横线。',
  ),
  promptIsBody: text(
    'The instruction is the text below the front matter.',
    '指令请写在 front matter 下方的正文里。',
  ),
  notWith: (other: string): Text =>
    text(`It cannot be used with "${other}".`, `不能与“${other}”同时使用。`),
  noTarget: text(
    'Say where the task runs: "workspace: .", "conversation: ID" or "notify-only: true".',
    '请指定任务在哪里运行：“workspace: .”、“conversation: ID”或“notify-only: true”。',
  ),
  unsafeId: text(
    'An id has up to 100 letters, digits, "-" and "_". To give the task a name of your own, use "key".',
    'id 最多 100 个字符，只能包含字母、数字、“-”和“_”。如需自定义标识，请使用“key”。',
  ),
};

export const applyProblems = {
  at: (place: string, { en, zh }: Text): Text => text(`${place}: ${en}`, `${place}：${zh}`),
  nothingChanged: (unlisted: number): Text =>
    unlisted > 0
      ? text(
          `${unlisted} more files have faults. Nothing was changed.`,
          `另有 ${unlisted} 个文件有误。没有作任何更改。`,
        )
      : text('Nothing was changed.', '没有作任何更改。'),
  noTaskFiles: (path: string): Text =>
    text(
      `${path} holds no Markdown file with front matter.`,
      `${path} 中没有带 front matter 的 Markdown 文件。`,
    ),
  tooWide: (limit: number): Text =>
    text(
      `It holds more than ${limit} files and folders. Name the folder that has the tasks.`,
      `其中的文件和文件夹超过 ${limit} 个。请指定存放任务的那个文件夹。`,
    ),
  taken: (other: string): Text => text(`${other} has the same one.`, `${other} 使用了相同的值。`),
  keptElsewhere: (other: string): Text =>
    text(
      `${other} already keeps this task. Change it there, or remove "id" here to make a second task.`,
      `此任务已由 ${other} 管理。请在那里修改，或删去这里的“id”以另建任务。`,
    ),
  unusableId: text(
    'It belongs to a task that is only proposed, or that Belfry could not read.',
    '此 id 属于一个尚待确认或无法读取的任务。',
  ),
  noLeader: (name: string): Text =>
    text(
      `Neither these files nor Belfry has a task "${name}".`,
      `这些文件和 Belfry 中都没有任务“${name}”。`,
    ),
  pause: text(
    'It must be true, false, or the time at which the pause ends, such as 2027-03-14 09:00.',
    '必须是 true、false 或暂停结束的时间，如 2027-03-14 09:00。',
  ),
  unapplied: (path: string): Text =>
    text(
      `${path} holds an edit that has not been applied. Apply it first, or delete it to have it written anew.`,
      `${path} 中有尚未应用的改动。请先应用它，或删除后重新导出。`,
    ),
  changedSince: text(
    'The files have changed since they were shown. Look at them again.',
    '文件在预览之后又有改动，请重新查看。',
  ),
};

export const applyNotes = {
  command: (command: string): Text =>
    text(
      `It runs this command on your computer, outside any sandbox: ${command}`,
      `它会在你的电脑上（沙箱之外）执行以下命令：${command}`,
    ),
  noEffect: (key: string): Text =>
    text(`"${key}" has no effect with this target.`, `“${key}”对这种运行方式不起作用。`),
};
