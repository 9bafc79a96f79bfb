// Which channels hear of what.
import type { Channel } from '../../../../shared/channel';
import type { Notice } from '../../../../shared/notice';
import { isProblem, type RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import { sendNoticeId } from './conditions';
import { isWorthSending, waitsForReview } from './outcome';

type Named = Pick<Task, 'channels'>;

/**
 * `named`: also a channel that only some tasks name, which other people may read. `own`: only one
 * that serves all tasks. A proposal is such, since its task names channels that nobody agreed to.
 */
const REACH: Record<Notice['kind'], 'named' | 'own' | null> = {
  'task-paused': 'named',
  'task-blocked': 'named',
  'token-limit': 'named',
  'cost-limit': 'named',
  'no-price': 'own',
  landed: 'named',
  'not-landed': 'named',
  login: 'named',
  host: 'named',
  'start-host': 'own',
  storage: 'own',
  port: 'own',
  release: 'own',
  proposal: 'own',
  'send-failed': 'own',
  'agent-task': null,
  calendar: null,
  system: null,
};

export const serves = (channel: Channel, task: Named): boolean =>
  channel.allTasks || task.channels.includes(channel.id);

/** Whoever tries a task out is at the window. */
export const hearsOfRun = (channel: Channel, run: RunSummary, task: Named): boolean =>
  run.trigger !== 'test' && serves(channel, task);

export function hearsOfOutcome(
  channel: Channel,
  run: RunSummary,
  task: Named & Pick<Task, 'notify'>,
): boolean {
  if (!hearsOfRun(channel, run, task) || !isWorthSending(run)) return false;
  if (task.notify === 'never' && !task.channels.includes(channel.id)) return false;
  return channel.level === 'all' || isProblem(run) || waitsForReview(run);
}

/** `tasks` are those that it bears on: its own, or else all. */
export function hearsOfNotice(channel: Channel, { id, kind }: Notice, tasks: Task[]): boolean {
  if (REACH[kind] === null || id === sendNoticeId(channel.id) || id === 'bridge-installed')
    return false;
  if (kind === 'landed' && channel.level !== 'all') return false;
  const isNamed = (): boolean => tasks.some((task) => !task.proposed && serves(channel, task));
  return channel.allTasks || (REACH[kind] === 'named' && isNamed());
}
