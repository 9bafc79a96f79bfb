import { text, type Text } from '../../shared/text';

const tasks = (count: number): string => `${count} ${count === 1 ? 'task' : 'tasks'}`;

function counted(added: number, edited: number, add: Text, edit: Text): Text {
  const of = ({ en, zh }: Text, count: number): Text =>
    text(`${en} ${tasks(count)}`, `${zh} ${count} 个任务`);
  if (edited === 0) return of(add, added);
  if (added === 0) return of(edit, edited);
  const { en, zh } = of(add, added);
  return text(`${en}, ${edit.en.toLowerCase()} ${edited}`, `${zh}，${edit.zh} ${edited} 个`);
}

export const importWords = {
  heading: text('Import', '导入'),
  intro: text(
    "From another DSH scheduler, or from Belfry's own export. The file is never changed.",
    '可以从其他 DSH 定时插件或 Belfry 的导出文件导入，不会改动原文件。',
  ),
  found: (count: number): Text => text(`${tasks(count)} found`, `发现 ${count} 个任务`),
  review: text('Review', '查看'),
  file: text('From a file', '从文件导入'),
  fileHint: text(
    'A task of dsh-scheduled cannot be imported: paste its RFC 5545 rule into a new task.',
    '如果用的是 dsh-scheduled，请把它的 RFC 5545 文本粘贴到新任务里。',
  ),
  chooseFile: text('Choose a file…', '选择文件…'),
  title: text('Import tasks', '导入任务'),
  workspace: text('Workspace', '工作区'),
  workspaceHint: text('For the tasks that name none.', '用于没有指定工作区的任务。'),
  tasks: text('Tasks', '任务'),
  nextRuns: (times: string): Text => text(`Next: ${times}`, `接下来：${times}`),
  aboutAll: text('About each of these tasks', '以下任务都需注意'),
  noRuns: text('No runs ahead', '之后没有运行'),
  alreadyImported: text('Already imported', '已导入过'),
  edited: text('Edited in the file', '文件中有修改'),
  canWrite: text('Can write', '可写入'),
  rejected: (count: number): Text => text(`${count} cannot be imported`, `${count} 项无法导入`),
  unnamed: text('An entry with no name', '未命名条目'),
  more: (count: number): Text => text(`Show more (${count} left)`, `显示更多（还有 ${count} 项）`),
  nothingNew: text('There is nothing new in this file.', '这个文件里没有新的任务。'),
  arrivePaused: text('They arrive paused.', '导入后处于暂停状态。'),
  apply: (added: number, edited: number): Text =>
    counted(added, edited, text('Import', '导入'), text('Update', '更新')),
  imported: (added: number, edited: number): Text =>
    counted(added, edited, text('Imported', '已导入'), text('Updated', '已更新')),
  stayPaused: text(
    'They are paused until you start them, here or in Tasks.',
    '它们目前处于暂停状态，可以在这里或任务列表中启动。',
  ),
  switchOff: text(
    'Switch the old scheduler off first, or both will fire',
    '请先关闭原来的定时插件，否则两边都会运行',
  ),
  startAll: text('Start them all', '全部启动'),
  started: (count: number): Text => text(`Started ${tasks(count)}`, `已启动 ${count} 个任务`),
  leavePaused: text('Leave them paused', '保持暂停'),
};

export const applyWords = {
  label: text('From task files', '从任务文件'),
  hint: text(
    'Markdown files that create or update tasks. You see the differences first.',
    '用 Markdown 文件创建或更新任务，应用前会先显示差异。',
  ),
  choose: text('Apply a folder…', '应用文件夹…'),
  title: text('Apply task files', '应用任务文件'),
  prune: text('Pause the tasks whose files have gone', '暂停文件已不存在的任务'),
  apply: text('Apply', '应用'),
};

export const reminderWords = {
  heading: text("DSH's own reminders", 'DSH 自带的提醒'),
  intro: text(
    'They fire only while DSH runs. Moving one makes it a task here, and deletes it there.',
    '它们只在 DSH 运行时触发。移过来之后会成为 Belfry 任务，并从 DSH 中删除。',
  ),
  none: text('DSH lists no reminders.', 'DSH 没有列出任何提醒。'),
  noHost: text('Connect DSH to see its reminders.', '连接 DSH 后即可看到它的提醒。'),
  move: text('Move to Belfry', '移到 Belfry'),
  moved: (name: string): Text => text(`Moved “${name}”`, `已移入“${name}”`),
};

export const exportWords = {
  heading: text('Export', '导出'),
  tasks: text('Tasks', '任务'),
  tasksHint: text(
    'JSON that Belfry can import. It holds no secrets.',
    '可再次导入的 JSON，不含任何密钥。',
  ),
  tasksStart: text('Export tasks…', '导出任务…'),
  files: text('Task files', '任务文件'),
  filesHint: text(
    'One Markdown file for each task, to keep in git.',
    '每个任务一个 Markdown 文件，便于用 git 管理。',
  ),
  filesStart: text('Export as Markdown…', '导出为 Markdown…'),
  records: text('Records', '运行记录'),
  recordsHint: text('CSV that opens in a spreadsheet.', '可用电子表格打开的 CSV。'),
  recordsStart: text('Export records…', '导出记录…'),
  written: (path: string): Text => text(`Written to ${path}`, `已写入 ${path}`),
};
