import type { Attention, RunNote, RunState, RunSummary, WaitingFor, WorkItem } from '../run';
import { hasEndedTask } from '../run-states';
import type { Health, TaskStatus } from '../task/view';
import { text, verbatim, type Text } from '../text';
import { permissionLabels } from './permissions';

export { reasonMessages } from './reasons';

export const stateLabels: Record<RunState, Text> = {
  waiting: text('Waiting', '等待中'),
  delivering: text('Delivering', '投递中'),
  running: text('Running', '运行中'),
  'needs-you': text('Needs you', '需要你处理'),
  done: text('Done', '已完成'),
  failed: text('Failed', '失败'),
  'timed-out': text('Timed out', '已超时'),
  cancelled: text('Cancelled', '已取消'),
  interrupted: text('Interrupted', '已中断'),
  blocked: text('Blocked', '受阻'),
  skipped: text('Skipped', '已跳过'),
  missed: text('Missed', '已错过'),
};

export const HAS_HAPPENED = text('It has happened', '所等的事已发生');

/** What follows a task's name in the title of a notification or a message. */
export const headlineOf = (run: Pick<RunSummary, 'state' | 'notes'>): Text =>
  hasEndedTask(run) ? HAS_HAPPENED : stateLabels[run.state];

export const triggerLabels: Record<RunSummary['trigger'], Text> = {
  schedule: text('On schedule', '按计划'),
  boot: text('After boot', '开机后'),
  chain: text('After another task', '接续其他任务'),
  hook: text('By its hook', '钩子触发'),
  files: text('Files changed', '文件变化'),
  commit: text('New commit', '新提交'),
  manual: text('Run now', '立即运行'),
  test: text('Test run', '试运行'),
  retry: text('Retry', '重试'),
  continue: text('Continue', '继续'),
  reply: text('Your reply', '你的回复'),
  snooze: text('Snoozed', '稍后提醒'),
};

export const statusLabels: Record<TaskStatus, Text> = {
  active: text('Active', '已启用'),
  paused: text('Paused', '已暂停'),
  ended: text('Ended', '已结束'),
  proposed: text('Proposed', '待确认'),
};

export const healthLabels: Record<Health['state'], Text> = {
  'on-time': text('On time', '正常'),
  queued: text('Queued', '排队中'),
  progressing: text('Making progress', '正在推进'),
  stalled: text('Stalled', '停滞'),
  'needs-you': text('Needs you', '需要你处理'),
  blocked: text('Blocked', '受阻'),
  failing: text('Failing', '运行失败'),
};

function toolRefused(tools: string[]): { label: Text; advice: Text } {
  const flags = tools.map((name) => `--allow-tool ${name}`).join(' ') || '--allow-tool';
  const named = (separator: string): string => tools.join(separator);
  return {
    label:
      tools.length > 0
        ? text(`It is not allowed ${named(', ')}`, `不允许使用 ${named('、')}`)
        : text('A tool is not allowed', '有工具不在允许范围内'),
    advice: text(
      `If the task needs that, allow it under Tools in the task's options, or with ${flags}. If not, something that the agent read may have led it on.`,
      `如果任务确实需要，请在任务选项的“工具”中允许，或使用 ${flags}。否则，智能体可能受到了所读内容的诱导。`,
    ),
  };
}

/** The words for a run's flag, which name the tools that it lacked. */
export function flagOf(
  run: Pick<RunSummary, 'attention' | 'refusedTools'>,
): { label: Text; advice: Text } | null {
  if (run.attention === 'tool-refused') return toolRefused(run.refusedTools);
  return run.attention && attentionMessages[run.attention];
}

export const attentionMessages: Record<Attention, { label: Text; advice: Text }> = {
  'request-unanswered': {
    label: text('A request went unanswered', '有请求无人回应'),
    advice: text(
      'The agent asked for an approval or an answer, and was denied at the time limit. Check what it left undone.',
      '智能体请求了批准或回答，因超时被拒绝。请查看还有哪些工作未完成。',
    ),
  },
  'no-sandbox': {
    label: text(
      'DSH has no sandbox, and refuses every command',
      'DSH 没有可用的沙箱，因此拒绝执行任何命令',
    ),
    advice: text(
      'On Linux, install bubblewrap and allow it user namespaces. Then restart DSH.',
      '在 Linux 上，请安装 bubblewrap 并允许它使用用户命名空间，然后重启 DSH。',
    ),
  },
  'tool-refused': toolRefused([]),
  'tools-denied': {
    label: text('A tool was denied', '有工具被拒绝'),
    advice: text(
      'The agent tried something that it is not allowed to do. If the task must write, give it workspace-write.',
      '智能体尝试了未获授权的操作。如果任务需要写入，请授予工作区写入权限。',
    ),
  },
  'tools-failed': {
    label: text('Its tools failed', '工具调用失败'),
    advice: text(
      'The answer may rest on nothing. Open the conversation to see the errors.',
      '回答可能缺乏依据。请打开对话查看错误。',
    ),
  },
  'empty-answer': {
    label: text('The answer is empty', '回答为空'),
    advice: text(
      'Open the conversation to see what the agent did.',
      '请打开对话查看智能体做了什么。',
    ),
  },
  'answered-the-user': {
    label: text('The agent answered you instead', '智能体转而回答了你'),
    advice: text(
      'You wrote in its conversation before it had finished. What it said then stays there.',
      '它尚未完成时，你在对话中发了言。此后的内容只保留在对话里。',
    ),
  },
  'background-job': {
    label: text('Some of its work could not be stopped', '有部分工作未能停止'),
    advice: text(
      'A job or a subagent is still running. Stop it in the conversation. With the bridge, Belfry can.',
      '仍有作业或子智能体在运行，请在对话中停止。安装桥接插件后 Belfry 可以自行停止。',
    ),
  },
};

export const waitingForMessages: Record<WaitingFor, Text> = {
  turn: text('The agent is at work', '智能体正在工作'),
  subagent: text('Waiting for a subagent', '正在等待子智能体'),
  job: text('Waiting for a job to end', '正在等待作业结束'),
  'background-job': text('Answered; a job is still running', '已回答，仍有后台作业在运行'),
  waking: text('Waiting for the agent to carry on', '正在等待智能体继续'),
};

/** What a running run waits for. One that needs the user, or is held, has other words. */
export const progressOf = ({ state, waitingFor }: RunSummary): Text | null =>
  state === 'running' && waitingFor ? waitingForMessages[waitingFor] : null;

export const workLabels = {
  title: text('Work that it started', '它发起的工作'),
  kinds: {
    goal: text('Goal', '目标'),
    subagent: text('Subagent', '子智能体'),
    job: text('Job', '作业'),
  } satisfies Record<WorkItem['kind'], Text>,
  states: {
    running: stateLabels.running,
    done: stateLabels.done,
    failed: stateLabels.failed,
    stopped: text('Stopped', '已停止'),
  } satisfies Record<WorkItem['state'], Text>,
  tokens: (count: string): Text => text(`${count} tokens`, `${count} token`),
};

/** The user's own conversation may have a permission that no task can, which keeps DSH's name. */
export const permissionLabel = (permission: string): Text =>
  Object.entries(permissionLabels).find(([name]) => name === permission)?.[1] ??
  verbatim(permission);

export const noteMessages: Record<RunNote, Text> = {
  'jobs-stopped': text(
    'A job was still running in the background after the answer, and was stopped.',
    '回答之后仍有后台作业在运行，已将其停止。',
  ),
  'request-lost': text(
    'DSH stopped while the agent was waiting for you, and that request was lost.',
    '智能体等待你回应时 DSH 停止了，该请求已丢失。',
  ),
  'steer-unheard': text(
    'The run ended before the agent had read your last words. Its steps have them.',
    '智能体尚未读到你最后的引导，运行就已结束。内容保留在步骤中。',
  ),
  'ended-task': text(
    'What the task watched for has happened, so the task has ended.',
    '任务所等的事已经发生，任务已结束。',
  ),
  'outage-passed': text(
    "The model's service failed for a while. Belfry waited, and the agent carried on.",
    '模型服务曾一度不可用。Belfry 等待其恢复后，智能体已继续。',
  ),
};

export const runNotes = {
  uncertainEffects: text(
    'It could write and was cut short, so some of its changes may have been made.',
    '该运行可以写入且被中途打断，部分改动可能已经生效。',
  ),
  cancelUndoesNothing: text(
    'Cancelling stops the run. It undoes nothing that the agent has already done.',
    '取消只会停止运行，不会撤销智能体已完成的操作。',
  ),
  estimatedTokens: (tokens: number): Text =>
    text(
      `A request to the model was cut off, so ${tokens.toLocaleString('en')} of the tokens, and their cost, are an estimate.`,
      `有模型请求被中途切断，因此其中 ${tokens.toLocaleString('en')} 个 token 及其费用为估算值。`,
    ),
  carriedOn: text(
    'DSH stopped mid-turn, and the agent was told to carry on.',
    'DSH 在运行途中停止，已通知智能体继续。',
  ),
};
