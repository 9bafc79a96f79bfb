import { same } from '../../shared/same';
import { workspaceOf } from '../../shared/task';
import { text, type Language, type Text } from '../../shared/text';
import { blankDraft, changesFrom, reminderDraft, type Draft } from './draft';

export interface Template {
  id: 'digest' | 'fix' | 'watcher' | 'weekly' | 'reminder';
  name: Text;
  prompt: Text;
  settings: Pick<Draft, 'rule'> & Partial<Draft>;
}

export const TEMPLATES: readonly Template[] = [
  {
    id: 'digest',
    name: text('Morning digest', '晨间简报'),
    prompt: text(
      'Summarise what changed in this workspace since your last digest: commits, open work and anything that looks stuck. Lead with what needs my attention, and keep it under 200 words.',
      '总结这个工作区自上次简报以来的变化：新的提交、进行中的工作，以及看起来卡住的事项。先说需要我关注的内容，全文不超过 300 字。',
    ),
    settings: {
      rule: { kind: 'daily', time: '08:30', days: 'weekdays' },
      title: '{{name}} · {{scheduledAt:YYYY-MM-DD}}',
      rememberLastAnswer: true,
      keepConversations: 5,
      tools: 'lean',
    },
  },
  {
    id: 'fix',
    name: text('Nightly fix', '夜间修复'),
    prompt: text(
      'Run the tests and the linter. Pick one failure or warning, fix it with the smallest change that is right, and run them again. Say what you changed and why. If everything passes, change nothing.',
      '运行测试和代码检查。挑一个失败项或警告，用最小且正确的改动修复，然后再运行一遍。说明改了什么、为什么这样改。如果全部通过，就不要做任何改动。',
    ),
    settings: {
      rule: { kind: 'daily', time: '01:00' },
      timing: { mode: 'finish-by', time: '08:00' },
      permission: 'workspace-write',
      worktree: true,
      tools: 'lean',
      timeoutSeconds: 3600,
      notify: 'outcome',
    },
  },
  {
    id: 'watcher',
    name: text('Quiet watcher', '静默巡检'),
    prompt: text(
      'Look through the logs and reports in this workspace for errors that were not there last time. For each new one, give the file, the message and the likely cause.',
      '检查这个工作区里的日志和报告，找出上次还没有出现的错误。对每个新错误，给出所在文件、错误信息和可能的原因。',
    ),
    settings: {
      rule: { kind: 'hourly', minute: 0, activeHours: { from: '09:00', to: '19:00' } },
      onlyIfNews: true,
      rememberLastAnswer: true,
      keepConversations: 3,
      tools: 'lean',
      notify: 'outcome',
    },
  },
  {
    id: 'weekly',
    name: text('Weekly report', '周报'),
    prompt: text(
      "Draft my weekly report from this week's commits and notes: what was finished, what is under way, the risks, and the plan for next week.",
      '根据本周的提交和笔记起草周报：已完成的工作、进行中的工作、存在的风险，以及下周计划。',
    ),
    settings: {
      rule: { kind: 'weekly', weekdays: [5], time: '16:00' },
      tools: 'lean',
      title: '{{name}} · {{scheduledAt:YYYY-MM-DD}}',
    },
  },
  {
    id: 'reminder',
    name: text('Stretch', '起身活动'),
    prompt: text('Stand up, stretch and look out of the window.', '站起来活动一下，看看窗外。'),
    settings: {
      rule: {
        kind: 'hourly',
        minute: 50,
        days: 'weekdays',
        activeHours: { from: '10:00', to: '18:00' },
      },
      target: { kind: 'notification' },
      catchUp: 'skip',
    },
  },
];

/** A template fills in what is still as the editor began, and leaves what the user has chosen. */
export function withTemplate(
  draft: Draft,
  template: Template,
  language: Language,
  zone: string,
): Draft {
  const blank = blankDraft(zone, workspaceOf(draft.target) ?? '');
  const { rule, ...chosen } = changesFrom(blank, draft);
  // A template's timing is made for its own rule.
  const when = rule && !same(rule, reminderDraft(zone).rule) && { rule, timing: draft.timing };
  return {
    ...blank,
    ...template.settings,
    rule: { ...template.settings.rule, zone },
    ...chosen,
    ...when,
    name: template.name[language],
    prompt: template.prompt[language],
  };
}

/** A plain reminder has no use for an agent's instruction. */
export const templatesFor = ({ target }: Draft): readonly Template[] =>
  TEMPLATES.filter(({ id }) => target.kind !== 'notification' || id === 'reminder');
