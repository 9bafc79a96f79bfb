import * as z from 'zod';
import { permissionLabels } from '../messages/permissions';
import { timingSchema } from '../calendar/schedule';
import { DONE_EXIT_CODE as DONE, NOTHING_TO_DO_EXIT_CODE as SKIP, STATE_VARIABLE } from '../check';
import { modelChoiceSchema } from '../host';
import { costLimitSchema } from '../money/prices';
import { identifier } from '../schemas';
import { text } from '../text';
import { option } from './option';
import { copiedPath, refName } from './repository';
import { TOOL_SETS, toolNamesSchema } from './tools';
import { written } from './written';

const OWN_CONVERSATION = ['new', 'rolling'] as const;
const CONVERSATION = [...OWN_CONVERSATION, 'existing'] as const;
const ANY = [...CONVERSATION, 'notification'] as const;

const DAY = 24 * 3600;
const limit = z.int().min(1).nullable();

const KEEPS_ITS_TOOLS = {
  targets: ['existing'],
  why: text('An existing conversation keeps its own tools.', '已有对话会沿用它自己的工具。'),
} as const;

export const PERMISSIONS = ['read-only', 'workspace-write'] as const;

export const TIMING_MODES = {
  'on-time': text('On time', '准时'),
  'off-peak': text('Off-peak', '闲时'),
  'finish-by': text('Finish by', '限时完成'),
};

/** Every option of a task, in the order in which it is shown. All fronts are built from this. */
// prettier-ignore
export const OPTIONS = {
  timing: option({
    schema: timingSchema, default: { mode: 'on-time' },
    targets: ANY, agent: true, power: null,
    kind: 'custom', group: 'start',
    label: text('Start', '开始时机'),
    show: (timing, { say }) => say(TIMING_MODES[timing.mode]) + ('time' in timing ? ` ${timing.time}` : ''),
  }),

  permission: option({
    schema: z.enum(PERMISSIONS), default: 'read-only',
    targets: OWN_CONVERSATION, agent: true, power: 'writes',
    kind: 'choice', group: 'access', flag: 'permission',
    label: text('Permission', '权限'),
    about: text('Whether the agent can change files in the workspace', '智能体能否修改工作区里的文件'),
    hint: text('What the agent may do in the workspace while nobody is watching.', '智能体在无人看管时可以对工作区做什么。'),
    choices: permissionLabels,
  }),
  worktree: option({
    schema: z.boolean(), default: false,
    targets: ['new'], agent: true, power: 'writes',
    refused: {
      targets: ['rolling', 'existing', 'notification'],
      why: text('A worktree needs a new conversation for each run.', '使用工作树时，每次运行都须新建对话。'),
    },
    kind: 'switch', group: 'access', flag: 'worktree',
    label: text('Worktree', '工作树'),
    about: text('Work in a git worktree', '在 git worktree 中进行'),
    hint: text('Your checkout stays as it is until you accept the diff.', '在你接受改动之前，当前的工作目录保持不变。'),
  }),

  fetch: option({
    schema: z.boolean(), default: false,
    targets: OWN_CONVERSATION, agent: true, power: 'fetches',
    refused: {
      targets: ['existing', 'notification'],
      why: text('Only a task with a workspace of its own can fetch.', '只有指定了工作区的任务才能获取远程更新。'),
    },
    kind: 'switch', group: 'worktree', flag: 'fetch',
    label: text('Fetch', '获取更新'),
    about: text("Fetch the workspace's repositories first", '先获取工作区中各仓库的远程更新'),
    hint: text('Brings origin/main and the like up to date. No file of yours changes.', '更新 origin/main 等远程分支，不改动你的文件。'),
  }),
  base: option({
    schema: refName.nullable(), default: null,
    targets: ['new'], needs: 'worktree', agent: true, power: 'fetches',
    kind: 'text', group: 'worktree', flag: 'base',
    label: text('Start from', '起点'),
    about: text('The ref that the worktree starts from, such as origin/main', '工作树的起点，例如 origin/main'),
    hint: text("A remote's branch, such as origin/main, is fetched before each run.", '远程分支（如 origin/main）会在每次运行前更新。'),
    unset: text('Your checkout as it is', '当前的工作目录'),
  }),
  copy: option({
    schema: z.array(copiedPath).max(100), default: [],
    targets: ['new'], needs: 'worktree', agent: true, power: 'writes',
    kind: 'custom', group: 'worktree',
    label: text('Also copy', '额外复制'),
    show: (paths, { say }) => paths.join(', ') || say(text('None', '无')),
  }),
  setup: option({
    schema: z.strictObject({
      command: written(10_000),
      timeoutSeconds: z.int().min(1).max(2 * 3600).default(600),
    }).nullable(), default: null,
    targets: ['new'], needs: 'worktree', agent: true, power: 'command',
    kind: 'parts', group: 'worktree',
    label: text('Set-up', '准备命令'),
    parts: {
      command: {
        kind: 'command', flag: 'setup',
        label: text('Set-up', '准备命令'),
        about: text('A shell command that makes the worktree ready, such as npm ci', '用于准备工作树的命令，例如 npm ci'),
        hint: text(
          'Runs in the fresh copy before the agent, with your own rights. What it writes is no part of the change.',
          '在智能体开始之前，以你本人的权限在新副本中执行。它写入的内容不算作改动。',
        ),
        unset: text('None', '无'),
      },
      timeoutSeconds: {
        kind: 'duration', flag: 'setup-timeout',
        label: text('Time to set up', '准备限时'),
        about: text('How long the set-up command may take', '准备命令最多运行多久'),
      },
    },
  }),

  model: option({
    schema: modelChoiceSchema.nullable(), default: null,
    targets: OWN_CONVERSATION, agent: true, power: null,
    refused: {
      targets: ['existing'],
      why: text('An existing conversation keeps its own model.', '已有对话会沿用它自己的模型。'),
    },
    kind: 'custom', group: 'agent',
    label: text('Model', '模型'),
    show: (pinned, { say }) => pinned
      ? `${pinned.provider}/${pinned.model} ${pinned.effort ?? ''}`.trim()
      : say(text("DSH's default", 'DSH 默认')),
  }),
  preset: option({
    schema: identifier, default: 'standard',
    targets: OWN_CONVERSATION, agent: false, power: 'writes',
    kind: 'text', group: 'agent', flag: 'preset',
    label: text('Preset', '预设'),
    about: text("One of DSH's presets", 'DSH 的预设'),
  }),

  tools: option({
    schema: z.enum(TOOL_SETS), default: 'standard',
    targets: OWN_CONVERSATION, refused: KEEPS_ITS_TOOLS, agent: true, power: null,
    kind: 'choice', group: 'tools', flag: 'tools',
    label: text('Tool set', '工具集'),
    about: text('The set of tools to start from', '以哪一组工具为起点'),
    hint: text('Lean is the shell, reading, searching and, if permitted, editing. It uses fewer tokens.', '精简只含命令行、读取、搜索，以及权限允许时的编辑，更省 token。'),
    choices: { standard: text('Standard', '标准'), lean: text('Lean', '精简') },
  }),
  allowTools: option({
    schema: toolNamesSchema, default: [],
    targets: OWN_CONVERSATION, refused: KEEPS_ITS_TOOLS, agent: true, power: 'tools',
    kind: 'custom', group: 'tools',
    label: text('Also allowed', '额外允许'),
    show: (names, { say }) => names.join(', ') || say(text('None', '无')),
  }),
  denyTools: option({
    schema: toolNamesSchema, default: [],
    targets: OWN_CONVERSATION, refused: KEEPS_ITS_TOOLS, agent: true, power: null,
    kind: 'custom', group: 'tools',
    label: text('Denied', '禁止使用'),
    show: (names, { say }) => names.join(', ') || say(text('None', '无')),
  }),

  title: option({
    schema: written(500).nullable(), default: null,
    targets: OWN_CONVERSATION, agent: false, power: null,
    kind: 'text', group: 'conversations', flag: 'title',
    label: text('Title', '对话标题'),
    about: text('A template such as {{name}} · {{scheduledAt:YYYY-MM-DD}}', '标题模板，例如 {{name}} · {{scheduledAt:YYYY-MM-DD}}'),
    unset: text("The task's name", '默认使用任务名称'),
  }),
  keepConversations: option({
    schema: limit, default: null,
    targets: OWN_CONVERSATION, agent: false, power: null,
    kind: 'count', group: 'conversations', flag: 'keep-conversations',
    label: text('Keep in sidebar', '侧边栏保留'),
    about: text('Archive all conversations but this many', '只保留最近几个对话，其余归档'),
    hint: text('Older conversations are archived, unless they are unread or you continued them.', '更早的对话会被归档；未读的和你接着聊过的除外。'),
    unset: text('All', '全部'),
  }),
  rememberLastAnswer: option({
    schema: z.boolean(), default: false,
    targets: CONVERSATION, agent: true, power: null,
    kind: 'switch', group: 'conversations', flag: 'remember',
    label: text('Memory', '记忆'),
    about: text('Give each run the previous answer', '把上一次的回答交给下一次运行'),
    hint: text('So that “what changed since last time” works.', '这样就可以问“和上次相比有什么变化”。'),
  }),

  notify: option({
    schema: z.enum(['all', 'outcome', 'problems', 'never']), default: 'all',
    targets: ANY, agent: false, power: null,
    kind: 'choice', group: 'results', flag: 'notify',
    label: text('Notify me', '通知我'),
    about: text('Which notifications to show', '显示哪些通知'),
    choices: {
      all: text('On delivery and outcome', '送达和结束时'),
      outcome: text('On the outcome only', '仅在结束时'),
      problems: text('Only about problems', '仅在出问题时'),
      never: text('Never', '从不'),
    },
  }),
  onlyIfNews: option({
    schema: z.boolean(), default: false,
    targets: CONVERSATION, agent: true, power: null,
    kind: 'switch', group: 'results', flag: 'only-if-news',
    label: text('Silence', '静默'),
    about: text('Tell me only if there is something to report', '有情况才告诉我'),
    hint: text('A run that finds nothing is recorded, with no notification or unread mark.', '没有发现的运行只留下记录，不发通知，也不标为未读。'),
  }),
  untilDone: option({
    schema: z.boolean(), default: false,
    targets: CONVERSATION, agent: true, power: null,
    refused: {
      targets: ['notification'],
      why: text('A plain reminder has no agent to say that it is done.', '纯提醒没有智能体，无法判断事情是否已发生。'),
    },
    kind: 'switch', group: 'results', flag: 'until-done',
    label: text('Until done', '等到为止'),
    about: text('End the task once the thing watched for has happened', '所等的事发生后就结束任务'),
    hint: text('The agent says when, and you are told once. Until then, runs with no news are silent.', '由智能体判断，并通知你一次。在此之前，没有新情况的运行保持静默。'),
  }),
  channels: option({
    schema: z.array(identifier).max(20), default: [],
    targets: ANY, agent: true, power: 'channel',
    kind: 'custom', group: 'results',
    label: text('Channels', '通知渠道'),
    show: (ids, { say, channel }) => ids.map(channel).join(', ') || say(text('None', '无')),
  }),

  check: option({
    schema: z.strictObject({
      command: written(10_000),
      timeoutSeconds: z.int().min(1).max(3600).default(60),
      includeOutput: z.boolean().default(true),
      sandbox: z.boolean().default(true),
    }).nullable(), default: null,
    targets: CONVERSATION, agent: true, power: 'command',
    refused: {
      targets: ['notification'],
      why: text('A plain reminder cannot have a check.', '纯提醒不能设置检查命令。'),
    },
    kind: 'parts', group: 'check',
    label: text('Check', '前置检查'),
    parts: {
      command: {
        kind: 'command', flag: 'check',
        label: text('Command', '命令'),
        about: text(`A shell command that runs first; exit code ${SKIP} skips the run, and ${DONE} ends the task`, `先运行此命令；退出码 ${SKIP} 表示跳过，${DONE} 表示结束任务`),
        hint: text(
          `Runs first, in the workspace, with your own rights unless the sandbox below applies. Exit 0 goes on; exit ${SKIP} means nothing to do, and costs no tokens; exit ${DONE} tells you its output and ends the task; any other code, 1 included, is a failure. It can keep state in the folder that ${STATE_VARIABLE} names.`,
          `先在工作区中执行；除非适用下面的沙箱，否则使用你本人的权限。退出码为 0 则继续；为 ${SKIP} 表示无事可做，不消耗 token；为 ${DONE} 则把输出告诉你并结束任务；其他退出码（包括 1）都算失败。可在 ${STATE_VARIABLE} 指定的文件夹中保存状态。`,
        ),
        unset: text('None', '无'),
      },
      timeoutSeconds: {
        kind: 'duration', flag: 'check-timeout',
        label: text('Time allowed', '检查限时'),
        about: text('How long the check may take', '检查最多运行多久'),
      },
      includeOutput: {
        kind: 'switch', flag: 'check-output',
        label: text('Output', '输出'),
        about: text("Add the check's output to the instruction", '把检查的输出附在指令后面'),
      },
      sandbox: {
        kind: 'switch', flag: 'check-sandbox',
        label: text('Sandbox if writing', '可写时用沙箱'),
        about: text("Run the check in the agent's sandbox, if the agent may write in the workspace", '若智能体可以写入工作区，则在它的沙箱中运行检查'),
        hint: text('Without it, an agent that edits a file which the check runs gains your rights. Needs the bridge; not on Windows.', '关闭后，智能体只要修改检查所运行的文件，就能获得你的权限。需要桥接插件；Windows 上不可用。'),
      },
    },
  }),

  verify: option({
    schema: z.strictObject({
      command: written(10_000),
      timeoutSeconds: z.int().min(1).max(2 * 3600).default(600),
      fixes: z.int().min(0).max(10).default(2),
    }).nullable(), default: null,
    targets: CONVERSATION, agent: false, power: 'command',
    refused: {
      targets: ['notification'],
      why: text('A plain reminder has no work to verify.', '纯提醒没有可验证的工作。'),
    },
    kind: 'parts', group: 'verify',
    label: text('Verify', '验证'),
    parts: {
      command: {
        kind: 'command', flag: 'verify', confined: true,
        label: text('Must pass', '验证命令'),
        about: text('A shell command that must pass for the run to be done', '此命令通过后，运行才算完成'),
        hint: text(
          "Runs when the agent has finished, in its folder and its sandbox. The run is done only on exit 0. Needs Belfry's bridge in DSH.",
          '智能体结束后，在它的文件夹和沙箱中执行。退出码为 0 才算完成。需要在 DSH 中安装 Belfry 的桥接插件。',
        ),
        unset: text('None', '无'),
      },
      timeoutSeconds: {
        kind: 'duration', flag: 'verify-timeout',
        label: text('Time to pass', '验证限时'),
        about: text('How long the verify command may take', '验证命令最多运行多久'),
      },
      fixes: {
        kind: 'count', flag: 'verify-fixes',
        label: text('Tries to fix', '修复次数'),
        about: text('How often the agent may try to fix a failure', '验证失败后，智能体最多修复几次'),
        hint: text('Each time it gets the output, in the same conversation.', '每次都会在同一对话中把输出交给它。'),
      },
    },
  }),

  land: option({
    schema: z.enum(['review', 'branch', 'pull-request']), default: 'review',
    targets: ['new'], needs: 'worktree', agent: true, power: 'publishes',
    kind: 'choice', group: 'verify', flag: 'land',
    label: text('When it passes', '通过之后'),
    about: text("What becomes of a worktree's changes once the run is done and verified", '运行完成并通过验证后，如何处理工作树中的改动'),
    hint: text('A pull request is pushed with your own git login. Work that fails always waits for you.', '拉取请求以你自己的 git 登录推送。未通过的改动总是等你审阅。'),
    choices: {
      review: text('Wait for my review', '等我审阅'),
      branch: text('Make a branch', '创建分支'),
      'pull-request': text('Open a pull request', '创建拉取请求'),
    },
  }),

  catchUp: option({
    schema: z.enum(['latest', 'skip']), default: 'latest',
    targets: ANY, agent: false, power: null,
    kind: 'choice', group: 'lateness', flag: 'catch-up',
    label: text('If missed', '错过时'),
    about: text('What follows missed occurrences', '错过之后的处理'),
    hint: text('When the computer was off or asleep. A one-time task is always delivered.', '指电脑关机或休眠期间到期的运行。一次性任务总会补发。'),
    choices: { latest: text('Run the latest', '补跑最近一次'), skip: text('Skip', '跳过') },
  }),
  graceSeconds: option({
    schema: z.int().min(60).max(53 * 7 * DAY), default: 7 * DAY,
    targets: ANY, agent: false, power: null,
    kind: 'duration', group: 'lateness', flag: 'grace',
    label: text('Catch up within', '补跑期限'),
    about: text('How old a miss may be and still run', '错过多久之内仍补跑'),
  }),
  overlap: option({
    schema: z.enum(['skip', 'queue']), default: 'skip',
    targets: CONVERSATION, agent: true, power: null,
    kind: 'choice', group: 'lateness', flag: 'overlap',
    label: text('If still running', '上次未结束时'),
    about: text('What happens if the last run is still going', '上次运行未结束时的处理'),
    choices: { skip: text('Skip', '跳过'), queue: text('Queue one', '排队一次') },
  }),

  timeoutSeconds: option({
    schema: z.int().min(1).max(7 * DAY), default: 30 * 60,
    targets: CONVERSATION, agent: true, power: null,
    kind: 'duration', group: 'limits', flag: 'timeout',
    label: text('Timeout', '超时'),
    about: text('Stop a run after this long', '运行这么久之后停止'),
  }),
  retries: option({
    schema: z.int().min(0).max(10), default: 0,
    targets: CONVERSATION, agent: false, power: null,
    kind: 'count', group: 'limits', flag: 'retries',
    label: text('Retries', '重试次数'),
    about: text('How often to try again after a failure', '失败后重试的次数'),
    hint: text('A retry sends the instruction again.', '重试会再次发送指令。'),
  }),
  retryDelaySeconds: option({
    schema: z.int().min(1).max(DAY), default: 60,
    targets: CONVERSATION, agent: false, power: null,
    kind: 'duration', group: 'limits', flag: 'retry-delay',
    label: text('First retry after', '首次重试间隔'),
    about: text('The first wait, which then doubles', '首次重试的间隔，之后逐次加倍'),
    hint: text('Each further wait is twice as long.', '之后每次间隔加倍。'),
  }),
  tokensPerRun: option({
    schema: limit, default: null,
    targets: CONVERSATION, agent: false, power: null,
    kind: 'tokens', group: 'limits', flag: 'tokens-per-run',
    label: text('Tokens a run', '每次 token 上限'),
    about: text('Stop a run at this many tokens', '单次运行的 token 上限'),
    unset: text('As in Settings', '同设置'),
  }),
  tokensPerDay: option({
    schema: limit, default: null,
    targets: CONVERSATION, agent: false, power: null,
    kind: 'tokens', group: 'limits', flag: 'tokens-per-day',
    label: text('Tokens a day', '每日 token 上限'),
    about: text('Skip runs past this many tokens a day', '每天的 token 上限'),
    hint: text('Left empty, the limits in Settings apply.', '留空则使用设置中的上限。'),
    unset: text('As in Settings', '同设置'),
  }),
  costPerRun: option({
    schema: costLimitSchema, default: null,
    targets: CONVERSATION, agent: false, power: null,
    kind: 'money', group: 'limits', flag: 'cost-per-run',
    label: text('Cost a run', '每次费用上限'),
    about: text('Stop a run at this cost', '单次运行的费用上限'),
    unset: text('As in Settings', '同设置'),
  }),
  costPerDay: option({
    schema: costLimitSchema, default: null,
    targets: CONVERSATION, agent: false, power: null,
    kind: 'money', group: 'limits', flag: 'cost-per-day',
    label: text('Cost a day', '每日费用上限'),
    about: text('Skip runs past this cost a day', '每天的费用上限'),
    unset: text('No limit', '不限'),
  }),
  costPerMonth: option({
    schema: costLimitSchema, default: null,
    targets: CONVERSATION, agent: false, power: null,
    kind: 'money', group: 'limits', flag: 'cost-per-month',
    label: text('Cost a month', '每月费用上限'),
    about: text('Skip runs past this cost a month', '每月的费用上限'),
    hint: text('The limits for all tasks in Settings apply too.', '设置中针对所有任务的上限同样适用。'),
    unset: text('No limit', '不限'),
  }),
};
