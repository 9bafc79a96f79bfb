import type { InputOf } from '../../../shared/commands';
import type { ImportResult } from '../../../shared/commands/transfer';
import { statusLabels } from '../../../shared/messages/runs';
import { Refusal } from '../../../shared/refusal';
import { startRequests } from '../../../shared/start-imported';
import { call } from '../connection';
import { say, words } from '../language';
import { command, option, show } from '../program';
import { table } from '../table';
import { oneLine } from '../terminal';
import { absolutePath, instant } from '../values';
import { differenceLines } from '../views/differences';
import { shortRule } from '../views/rule';
import { localTime } from '../views/time';
import { addExportCommand } from './export';

interface ImportFlags {
  dryRun?: true;
  after?: string;
  workspace?: string;
  resume?: true;
}

export function addTransferCommands(): void {
  command({
    usage: 'import <file>',
    about: [
      "bring in another scheduler's tasks, or an export, paused",
      '导入其他调度器的任务或 Belfry 的导出文件，导入后为暂停状态',
    ],
    options: [
      option('--dry-run', 'only preview; needs no engine', '仅预览；不需要引擎'),
      option(
        '--after <time>',
        'list due times after this (default: now)',
        '列出此时间之后的到期时间（默认为现在）',
      ),
      option(
        '--workspace <dir>',
        'for tasks that name none',
        '用于未指定工作区的任务',
        absolutePath,
      ),
      option(
        '--resume',
        'start them too, except those that were paused',
        '同时启用这些任务，原本已暂停的除外',
      ).conflicts('dryRun'),
    ],
    examples: [
      'discover',
      'import ~/.dsh/storages/scheduled_tasks.json --workspace ~/app --dry-run',
    ],
  }).action(async (file: string, flags: ImportFlags) => {
    const input = {
      path: absolutePath(file, 'file'),
      workspace: flags.workspace,
      after: flags.after === undefined ? undefined : await instant(flags.after, '--after'),
    };
    const result = await (flags.dryRun ? preview(input) : call('import.apply', input));
    await show(flags.resume ? await resumed(result) : result, importWords);
  });

  command({
    usage: 'discover',
    about: ["find other schedulers' stores under DSH_HOME", '在 DSH_HOME 下查找其他调度器的数据'],
  }).action(async () =>
    show(await call('import.discover', {}), (stores) =>
      stores.length === 0
        ? words('Nothing to import.', '没有可导入的任务。')
        : table(
            words('SOURCE,TASKS,FILE', '来源,任务数,文件'),
            stores.map(({ source, tasks, path }) => [source, tasks, path]),
          ),
    ),
  );

  command({
    usage: 'reminders',
    about: [
      "list DSH's own reminders, or move one here",
      '列出 DSH 自带的提醒，或把其中一条移过来',
    ],
    options: [
      option('--move <id>', 'make it a task, and delete it in DSH', '转为任务，并在 DSH 中删除'),
    ],
  }).action(async ({ move }: { move?: string }) => {
    if (move !== undefined) return show(await call('reminders.move', { id: move }), importWords);
    await show(await call('reminders.list', {}), (reminders) =>
      table(
        words('ID,NEXT,TITLE', 'ID,下次,标题'),
        reminders.map(({ id, nextDueAt, title }) => [id, localTime(nextDueAt), title]),
      ),
    );
  });

  addExportCommand();
}

/** Only a running engine can say what is already here, and what the file would change in it. */
const preview = (input: InputOf<'import.preview'>): Promise<ImportResult> =>
  call('import.preview', input).catch(async (error: unknown) => {
    if (error instanceof Refusal && error.problem.code === 'invalid') throw error;
    return (await import('../dry-run')).dryRun(input);
  });

async function resumed(result: ImportResult): Promise<ImportResult> {
  for (const request of startRequests(result.tasks)) await call('tasks.bulk', request);
  const active = new Set(await call('tasks.ids', { status: 'active' }));
  const tasks = result.tasks.map((task) =>
    active.has(task.id) ? { ...task, status: 'active' as const } : task,
  );
  return { ...result, tasks };
}

async function importWords({ tasks, rejected, switchOff }: ImportResult): Promise<string> {
  const listed = await table(
    words('ID,NAME,STATUS,RULE,ZONE,NEXT', 'ID,名称,状态,规则,时区,接下来'),
    tasks.map((task) => [
      task.id,
      task.name,
      say(statusLabels[task.status]) + newsOf(task),
      shortRule(task.rule),
      task.rule.zone ?? null,
      task.next.map(localTime).join(', ') || null,
    ]),
  );
  const notes = [
    ...noteLines(tasks),
    ...rejected.map(
      ({ id, name, message }) =>
        `${words('Rejected', '未导入')} ${name ?? id ?? ''}: ${say(message)}`,
    ),
    ...(switchOff ? [say(switchOff)] : []),
  ];
  const edits = tasks
    .filter(({ differences }) => differences.length > 0)
    .map(({ name, differences }) => [oneLine(name), ...differenceLines(differences)].join('\n'));
  return [listed, ...edits, notes.map(oneLine).join('\n')].join('\n\n').trimEnd();
}

function newsOf({ alreadyImported, differences }: ImportResult['tasks'][number]): string {
  if (differences.length > 0) return words(', edited in the file', '，文件中有修改');
  return alreadyImported ? words(', already here', '，已导入过') : '';
}

/** Each note once, after the tasks that it concerns. */
function noteLines(tasks: ImportResult['tasks']): string[] {
  const concerned = new Map<string, string[]>();
  for (const { name, notes } of tasks) {
    for (const note of notes.map(say)) {
      const names = concerned.get(note) ?? [];
      names.push(name);
      concerned.set(note, names);
    }
  }
  return [...concerned].map(([note, names]) => {
    const isForAll = tasks.length > 1 && names.length === tasks.length;
    return `${isForAll ? words('Every task', '所有任务') : names.join(', ')}: ${note}`;
  });
}
