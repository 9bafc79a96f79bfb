import type { Option } from 'commander';
import type { RunFilter } from '../../shared/commands/runs';
import { stateLabels } from '../../shared/messages/runs';
import { invalid } from '../../shared/refusal';
import type { RunState } from '../../shared/run';
import { problems } from './messages';
import { option } from './program';
import { instant, type Reader } from './values';

export interface FilterFlags {
  state?: RunState[];
  unread?: true;
  problems?: true;
  toReview?: true;
  search?: string;
  from?: string;
  to?: string;
}

const isState = (name: string): name is RunState => Object.hasOwn(stateLabels, name);

const states: Reader<RunState[]> = (typed, name) => {
  const listed = typed.split(',').map((state) => state.trim());
  if (listed.every(isState)) return listed;
  throw invalid(name, problems.expected(typed, Object.keys(stateLabels).join()));
};

export const filterOptions = (): Option[] => [
  option('--state <states>', 'such as failed,timed-out', '状态，如 failed,timed-out', states),
  option('--unread', 'only unread ones', '只看未读'),
  option('--problems', 'only those that need a look', '只看有问题的'),
  option('--to-review', 'only those whose changes await review', '只看改动待审阅的'),
  option('--search <words>', 'only records with these words', '只列出包含这些词的记录'),
  option('--from <time>', 'due at or after this', '到期时间不早于此'),
  option('--to <time>', 'due at or before this', '到期时间不晚于此'),
];

export async function filterFrom(
  taskId: string | undefined,
  flags: FilterFlags,
): Promise<RunFilter> {
  return {
    taskId,
    states: flags.state,
    unread: flags.unread,
    problems: flags.problems,
    toReview: flags.toReview,
    search: flags.search,
    dueFrom: flags.from === undefined ? undefined : await instant(flags.from, '--from'),
    dueTo: flags.to === undefined ? undefined : await instant(flags.to, '--to', 'end'),
  };
}
