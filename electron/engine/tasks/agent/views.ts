import { reasonMessages } from '../../../../shared/messages/runs';
import type { RunSummary } from '../../../../shared/run';
import { describeRule } from '../../../../shared/task/describe-rule';
import type { TaskSummary } from '../../../../shared/task/view';
import { zoneOf } from '../../store/device-zone';

/* Each field that an agent sees is named here, so a field that is added elsewhere stays unseen. */

/** What any agent may know of a task: enough to ask the user for a change. */
export const outline = (task: TaskSummary): object => ({
  id: task.id,
  name: task.name,
  rule: describeRule(task.rule, task.leaderName).en,
  timeZone: zoneOf(task),
  status: task.status,
  nextRunAt: task.next?.startsAt ?? null,
});

/** For a task within the caller's reach. A check's command may hold a secret, so it is not here. */
export const particulars = (task: TaskSummary): object => ({
  ...outline(task),
  target: task.target,
  permission: task.target.kind === 'existing' ? "the conversation's own" : task.permission,
  timing: task.timing.mode,
  model: task.model,
  tools: task.tools,
  allowTools: task.allowTools,
  denyTools: task.denyTools,
  untilDone: task.untilDone,
  doneAt: task.doneAt,
  hasCheck: task.check !== null,
  madeBy: task.origin.kind,
  lastRun: task.recent[0] ?? null,
  warnings: task.warnings.map((warning) => warning.en),
});

/** Without the prompt as sent and the detail, either of which can hold a check's output. */
export const record = (run: RunSummary, answer: string | null = run.excerpt): object => ({
  id: run.id,
  automationId: run.taskId,
  name: run.taskName,
  trigger: run.trigger,
  state: run.state,
  reason: run.reason && reasonMessages[run.reason].label.en,
  attention: run.attention,
  refusedTools: run.refusedTools,
  dueAt: run.dueAt,
  finishedAt: run.finishedAt,
  conversationId: run.conversationId,
  unread: run.unread,
  answer,
});
