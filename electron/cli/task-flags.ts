import type { Option } from 'commander';
import type { RuleChange } from '../../shared/task/changed-rule';
import { words } from './language';
import { oneOf, option } from './program';
import { absolutePath, hours, wholeNumber } from './values';

/** `false` comes from the `--no-` form, and clears the value. */
type RuleFlags = Omit<RuleChange, 'pattern'> & { when?: string };

export interface TargetFlags {
  workspace?: string;
  conversation?: string;
  notifyOnly?: boolean;
  rolling?: boolean;
  renewRuns?: number;
  renewDays?: number;
  renewTokens?: number;
}

/** With the flags of the options, which `option-flags.ts` makes and reads. */
export interface TaskFlags extends RuleFlags, TargetFlags {
  name?: string;
  prompt?: string;
  promptFile?: string;
}

const count = wholeNumber(1);
const IN_A_WORKSPACE = ['workspace', 'rolling', 'renewRuns', 'renewDays', 'renewTokens'];

export const zoneOption = (): Option =>
  option('--zone <zone>', "an IANA zone (default: the device's)", 'IANA 时区（默认为本机时区）');

export const daysOption = (): Option =>
  oneOf(option('--days <days>', 'run only on these days', '只在这些日子运行'), [
    'all',
    'weekdays',
    'cn-workdays',
    'cn-days-off',
  ]);

export const offPeakOption = (): Option =>
  option('--off-peak', "wait for DeepSeek's cheaper hours", '等到 DeepSeek 的闲时再运行');

export const activeHoursOption = (): Option =>
  option('--active-hours <from-to>', 'such as 09:00-18:00', '生效时段，如 09:00-18:00', hours);

/** The option with its `--no-` form, which help mentions once for all. */
export const clearable = (made: Option): Option[] => [
  made,
  option(`--no-${made.name()}`, '', '').hideHelp(),
];

const group = (en: string, zh: string, options: (Option | Option[])[]): Option[] =>
  options.flat().map((each) => each.helpGroup(words(en, zh)));

// prettier-ignore
const ownFlags = (): Option[] => [
  ...group('What:', '内容：', [
    option('--name <name>', "the task's name", '任务名称'),
    option('--prompt <text>', 'the instruction; - reads standard input', '指令；- 表示从标准输入读取'),
    option('--prompt-file <file>', 'read the instruction from a file', '从文件读取指令').conflicts('prompt'),
  ]),
  ...group('When:', '时间：', [
    option('--when <when>', 'cron, RFC 5545, an ISO time, "in 10m", "every 2h", "daily 09:00", "weekly mon,wed 09:00", "monthly last 18:00", @reboot, "after TASK", "after TASK fails"', 'cron、RFC 5545、ISO 时间、“in 10m”、“every 2h”、“daily 09:00”、“weekly mon,wed 09:00”、“monthly last 18:00”、@reboot、“after 任务”、“after 任务 fails”'),
    zoneOption(),
    daysOption(),
    clearable(option('--start <time>', 'no run before this', '开始时间')),
    clearable(option('--end <time>', 'no run after this', '结束时间')),
    clearable(option('--count <n>', 'end after this many occurrences', '达到此次数后结束', count)),
    clearable(activeHoursOption()),
  ]),
  ...group('Where:', '位置：', [
    option('--workspace <dir>', 'a new conversation in this folder for each run', '每次运行在此文件夹新建对话', absolutePath),
    option('--conversation <id>', 'an existing conversation', '已有的对话').conflicts(IN_A_WORKSPACE),
    option('--notify-only', 'a plain reminder, without DSH', '仅提醒，不使用 DSH').conflicts(['conversation', ...IN_A_WORKSPACE]),
    clearable(option('--rolling', 'reuse one conversation in the workspace', '在工作区中沿用同一个对话')),
    option('--renew-runs <n>', 'renew it after this many runs', '运行这么多次后换新对话', count),
    option('--renew-days <n>', 'renew it after this many days', '这么多天后换新对话', count),
    option('--renew-tokens <n>', 'renew it at this size', '达到此大小后换新对话', count),
  ]),
];

/** The table of options brings zod with it, which the other commands do without. */
export const taskOptions = async (): Promise<Option[]> => [
  ...ownFlags(),
  ...(await import('./option-flags')).optionFlags(),
];
