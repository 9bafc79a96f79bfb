import type { InputOf } from '../../../shared/commands';
import { Refusal } from '../../../shared/refusal';
import { SECOND, toIso } from '../../../shared/time';
import { allTasks } from '../../http/all-tasks';
import { call } from '../connection';
import { say, words } from '../language';
import { problems } from '../messages';
import { command, oneOf, option, show, wantsJson } from '../program';
import { changesFrom, draftFrom } from '../task-draft';
import { taskOptions, type TaskFlags } from '../task-flags';
import { remark } from '../terminal';
import { instant, seconds } from '../values';
import { taskDetails, taskTable } from '../views/tasks';
import { localTime } from '../views/time';
import { addNextCommand } from './next';

type Filter = Pick<InputOf<'tasks.list'>, 'status' | 'search'>;

export function addTaskCommands(): void {
  command({
    usage: 'add',
    about: ['create a task', '创建任务'],
    options: taskOptions,
    examples: [
      'add --name Digest --prompt "Summarise new commits" --when "daily 09:00" --workspace ~/app',
      'add --name Fix --prompt-file fix.md --when "0 2 * * *" --workspace . --permission workspace-write --worktree',
      'add --name Tea --prompt "The tea is ready" --when "in 4m" --notify-only',
    ],
  }).action(async (flags: TaskFlags) =>
    show(await call('tasks.create', await draftFrom(flags)), taskDetails),
  );

  command({
    usage: 'edit <id>',
    about: [
      'change a task; --no-OPTION clears an option, and the rest stays',
      '修改任务；--no-OPTION 清除某个选项，其余保持不变',
    ],
    options: taskOptions,
    examples: ['edit ID --when "daily 08:30"', 'edit ID --days cn-workdays --no-end --no-model'],
  }).action(async (id: string, flags: TaskFlags) => {
    if (Object.keys(flags).length === 0) throw new Refusal('invalid', problems.nothingToChange);
    await show(await call('tasks.update', await changeOf(id, flags)), taskDetails);
  });

  command({
    usage: 'duplicate <id>',
    about: ['make a paused copy, with any changes', '复制为已暂停的新任务，可同时修改'],
    options: taskOptions,
  }).action(async (id: string, flags: TaskFlags) =>
    show(await call('tasks.duplicate', await changeOf(id, flags)), taskDetails),
  );

  command({
    usage: 'list',
    about: ['list every task', '列出所有任务'],
    options: [
      oneOf(option('--status <status>', 'only these', '只列出此状态的任务'), [
        'active',
        'paused',
        'ended',
        'proposed',
      ]),
      option('--search <words>', 'only those with these words', '只列出包含这些词的任务'),
    ],
  }).action(async (filter: Filter) => {
    const name = wantsJson() ? 'tasks.list' : 'tasks.browse';
    await show(await allTasks((page) => call(name, { ...filter, ...page })), taskTable);
  });

  command({
    usage: 'show <id>',
    about: ['show a task with its instruction', '显示任务及其指令'],
  }).action(async (id: string) =>
    show(
      await call('tasks.get', { id }),
      async (task) => `${await taskDetails(task)}\n\n${task.prompt}`,
    ),
  );

  addNextCommand();
  addStatusChanges();
}

function addStatusChanges(): void {
  command({
    usage: 'pause [id]',
    about: ['pause a task, or all', '暂停一个或全部任务'],
    options: [
      option('--all', 'every task', '全部任务'),
      option('--for <duration>', 'resume by itself after this long', '这么久之后自动恢复', seconds),
      option('--until <time>', 'resume by itself at this time', '到此时间自动恢复').conflicts(
        'for',
      ),
    ],
    examples: ['pause ID', 'pause --all --for 1h'],
  }).action(async (id: string | undefined, flags: { all?: true; for?: number; until?: string }) => {
    requireOneOrAll(id, flags);
    let until = flags.for === undefined ? undefined : toIso(Date.now() + flags.for * SECOND);
    if (flags.until !== undefined) until = await instant(flags.until, '--until');
    if (id !== undefined) return show(await call('tasks.pause', { id, until }), taskDetails);
    const end = localTime(until ?? null);
    await show(await call('schedule.pause', { until }), () =>
      end
        ? words(`All tasks are paused until ${end}.`, `全部任务已暂停至 ${end}。`)
        : words('All tasks are paused.', '全部任务已暂停。'),
    );
  });

  command({
    usage: 'resume [id]',
    about: [
      'resume a task, or start one again that is done; nothing is caught up',
      '恢复任务，或重新开始已等到结果的任务；不会补跑',
    ],
    options: [
      option(
        '--all',
        'end "pause --all"; tasks paused one by one stay so',
        '结束“pause --all”；单独暂停的任务保持暂停',
      ),
    ],
  }).action(async (id: string | undefined, flags: { all?: true }) => {
    requireOneOrAll(id, flags);
    if (id !== undefined) return show(await call('tasks.resume', { id }), taskDetails);
    await show(await call('schedule.resume', {}), () => words('Resumed.', '已恢复。'));
  });

  command({
    usage: 'skip <id>',
    about: ['skip the next run', '跳过下一次运行'],
    options: [option('--undo', 'take back the latest skip', '撤销最近一次跳过')],
  }).action(async (id: string, { undo }: { undo?: true }) =>
    show(await call(undo ? 'tasks.undoSkip' : 'tasks.skipNext', { id }), taskDetails),
  );

  command({
    usage: 'remove <id>',
    about: ['delete a task and its records', '删除任务及其运行记录'],
    options: [option('--yes', 'confirm', '确认删除')],
  }).action(async (id: string, { yes }: { yes?: true }) => {
    for (const warning of await call('tasks.removalWarnings', { ids: [id] })) remark(say(warning));
    if (!yes) throw new Refusal('invalid', problems.unconfirmed);
    await show(await call('tasks.remove', { id }), ({ name }) =>
      words(`Deleted "${name}".`, `已删除“${name}”。`),
    );
  });
}

function requireOneOrAll(id: string | undefined, { all }: { all?: true }): void {
  if ((id === undefined) === (all === undefined)) throw new Refusal('invalid', problems.oneOrAll);
}

async function changeOf(id: string, flags: TaskFlags): Promise<InputOf<'tasks.update'>> {
  const task = await call('tasks.get', { id });
  return { id, expectedRevision: task.revision, ...(await changesFrom(flags, task)) };
}
