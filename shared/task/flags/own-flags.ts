import { text } from '../../text';
import type { Flag } from './flag';

// Apart from the options, so that `belfry next` can have some of these without zod.

const IN_A_WORKSPACE = ['workspace', 'rolling', 'renew-runs', 'renew-days', 'renew-tokens'];

export const NAME: Flag = {
  flag: 'name',
  kind: 'text',
  field: 'name',
  placeholder: 'name',
  about: text("The task's name", '任务名称'),
};

// prettier-ignore
export const RULE_FLAGS = {
  when: {
    flag: 'when', kind: 'text', field: 'rule', placeholder: 'when',
    about: text('cron, RFC 5545, an ISO time, "tomorrow 9am", "in 10m", "every 2h", "daily 09:00", "weekly mon,wed 09:00", "monthly last 18:00", @reboot, "after TASK", "after TASK fails"', 'cron、RFC 5545、ISO 时间、“每天早上9点”、“in 10m”、“every 2h”、“daily 09:00”、“weekly mon,wed 09:00”、“monthly last 18:00”、@reboot、“after 任务”、“after 任务 fails”'),
  },
  zone: {
    flag: 'zone', kind: 'text', field: 'rule.zone', placeholder: 'zone',
    about: text("An IANA zone (default: the device's)", 'IANA 时区（默认为本机时区）'),
  },
  days: {
    flag: 'days', kind: 'choice', field: 'rule.days', placeholder: 'days',
    choices: { all: true, weekdays: true, 'cn-workdays': true, 'cn-days-off': true },
    about: text('Run only on these days', '只在这些日子运行'),
  },
  start: {
    flag: 'start', kind: 'text', field: 'rule.start', placeholder: 'time', clearable: true,
    about: text('No run before this', '开始时间'),
  },
  end: {
    flag: 'end', kind: 'text', field: 'rule.end', placeholder: 'time', clearable: true,
    about: text('No run after this', '结束时间'),
  },
  count: {
    flag: 'count', kind: 'count', field: 'rule.count', clearable: true,
    about: text('End after this many occurrences', '达到此次数后结束'),
  },
  activeHours: {
    flag: 'active-hours', kind: 'hours', field: 'rule.activeHours', placeholder: 'from-to', clearable: true,
    about: text('Such as 09:00-18:00', '生效时段，如 09:00-18:00'),
  },
} satisfies Record<string, Flag>;

// prettier-ignore
export const TARGET_FLAGS: Flag[] = [
  {
    flag: 'workspace', kind: 'path', field: 'target.workspace', placeholder: 'dir',
    about: text('A new conversation in this folder for each run', '每次运行在此文件夹新建对话'),
  },
  {
    flag: 'conversation', kind: 'text', field: 'target.conversationId', placeholder: 'id', conflicts: IN_A_WORKSPACE,
    about: text('An existing conversation', '已有的对话'),
  },
  {
    flag: 'notify-only', kind: 'switch', field: 'target.kind', conflicts: ['conversation', ...IN_A_WORKSPACE],
    about: text('A plain reminder, without DSH', '仅提醒，不使用 DSH'),
  },
  {
    flag: 'rolling', kind: 'switch', field: 'target.renewAfter', clearable: true,
    about: text('Reuse one conversation in the workspace', '在工作区中沿用同一个对话'),
  },
  {
    flag: 'renew-runs', kind: 'count', field: 'target.renewAfter.runs',
    about: text('Renew it after this many runs', '运行这么多次后换新对话'),
  },
  {
    flag: 'renew-days', kind: 'count', field: 'target.renewAfter.days',
    about: text('Renew it after this many days', '这么多天后换新对话'),
  },
  {
    flag: 'renew-tokens', kind: 'count', field: 'target.renewAfter.tokens',
    about: text('Renew it at this size', '达到此大小后换新对话'),
  },
];

// prettier-ignore
export const OFF_PEAK: Flag = {
  flag: 'off-peak', kind: 'switch', field: 'timing.mode', clearable: true,
  about: text("Wait for DeepSeek's cheaper hours", '等到 DeepSeek 的闲时再运行'),
};
