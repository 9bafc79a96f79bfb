import { shortDuration } from '../../../shared/duration';
import {
  HAS_HAPPENED,
  healthLabels,
  stateLabels,
  statusLabels,
} from '../../../shared/messages/runs';
import type { TaskContent } from '../../../shared/task';
import { leaderOf } from '../../../shared/task/events';
import type { TaskSummary, TaskView } from '../../../shared/task/view';
import { call } from '../connection';
import { say, words } from '../language';
import { details, shorten, table, type Cell } from '../table';
import { shortRule } from './rule';
import { localTime } from './time';

export async function taskTable(tasks: TaskSummary[]): Promise<string> {
  if (tasks.length === 0) return words('No tasks.', '没有任务。');
  return table(
    words('ID,NAME,STATUS,RULE,ZONE,NEXT,LAST RUN', 'ID,名称,状态,规则,时区,下次,上次运行'),
    tasks.map(({ id, name, status, rule, leaderName, next, recent: [last] }) => [
      id,
      shorten(name),
      say(statusLabels[status]),
      leaderName ? shortRule(rule, shorten(leaderName)) : shorten(shortRule(rule)),
      rule.zone ?? null,
      localTime(next?.startsAt ?? null),
      last ? say(stateLabels[last.state]) : null,
    ]),
  );
}

export async function taskDetails(task: TaskView): Promise<string> {
  const facts = await details([
    ['ID', task.id],
    [words('Status', '状态'), say(statusLabels[task.status])],
    [
      words('Health', '健康状况'),
      task.status === 'active' ? say(healthLabels[task.health.state]) : null,
    ],
    [say(HAS_HAPPENED), localTime(task.doneAt)],
    [words('Next run', '下次运行'), localTime(task.next?.startsAt ?? null)],
    [words('Skipped', '已跳过'), localTime(task.skippedDueAt)],
    ...(await contentRows(task)),
  ]);
  return [facts, ...task.warnings.map(say)].join('\n');
}

/** All that decides what a task may do, as someone who is asked to consent must see it. */
export async function contentRows(task: TaskContent): Promise<[string, Cell][]> {
  const { describeRule } = await import('../../../shared/task/describe-rule');
  const id = leaderOf(task.rule);
  // One that has been deleted has only its id.
  const leader = id === null ? null : await call('tasks.get', { id }).catch(() => null);
  return [
    [words('Name', '名称'), task.name],
    [words('Rule', '规则'), say(describeRule(task.rule, leader?.name))],
    [words('Zone', '时区'), task.rule.zone ?? null],
    [words('Target', '目标'), targetWords(task)],
    ...(await optionRows(task)),
  ];
}

/** The permission, and every option that is not at its default. */
async function optionRows(task: TaskContent): Promise<[string, Cell][]> {
  const { isSet, OPTION_NAMES, OPTIONS } = await import('../../../shared/task');
  const { wordsFor } = await import('../../../shared/task/fields');
  const channels = task.channels.length > 0 ? (await call('settings.get', {})).channels : [];
  const channel = (id: string): string => channels.find((each) => each.id === id)?.name ?? id;
  const formats = { say, channel, number: String, seconds: shortDuration };
  return OPTION_NAMES.flatMap((name): [string, Cell][] => {
    const label = say(OPTIONS[name].label);
    if (name === 'permission') return [[label, permissionWords(task)]];
    if (!isSet(task, name)) return [];
    return wordsFor(name, task, formats).map((line, index) => [index === 0 ? label : '', line]);
  });
}

function targetWords({ target }: TaskContent): string {
  switch (target.kind) {
    case 'new':
      return words(`A new conversation in ${target.workspace}`, `${target.workspace} 中的新对话`);
    case 'rolling':
      return words(
        `A rolling conversation in ${target.workspace}`,
        `${target.workspace} 中的滚动对话`,
      );
    case 'existing':
      return words(`Conversation ${target.conversationId}`, `对话 ${target.conversationId}`);
    case 'notification':
      return words('A notification only', '仅通知');
  }
}

function permissionWords({ target, permission }: TaskContent): string | null {
  if (target.kind === 'existing') return words("The conversation's own", '沿用该对话的权限');
  return target.kind === 'notification' ? null : permission;
}
