import { clockOf, timeOf } from '../../shared/calendar/civil';
import { reasonMessages } from '../../shared/messages/runs';
import { isOpen, type RunSummary } from '../../shared/run';
import type { Rule } from '../../shared/task/rule';
import type { TaskView } from '../../shared/task/view';
import { zoneOf } from '../engine/store/device-zone';

type Schedule = { type: 'once'; scheduledAt: string } | { type: 'cron'; expression: string };

/** A task with the fields of both versions of dsh-plugin-automations. */
export interface PluginTask {
  id: string;
  prompt: string;
  schedule: Schedule;
  scheduledAt: string;
  timeZone: string;
  repeat?: 'once' | 'daily';
  mode: 'on_time' | 'when_idle';
  sessionTitleTemplate?: string;
  state: 'pending' | 'waiting_idle' | 'running' | 'completed' | 'failed';
  sessionId?: string;
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
  error?: { code: string; message: string };
}

const RUN_ERRORS: Partial<Record<RunSummary['state'], string>> = {
  interrupted: 'host_interrupted',
  'timed-out': 'execution_timeout',
  blocked: 'agent_create_failed',
  failed: 'agent_failed',
};

/** The plugin forgets a run as soon as the next one is scheduled. */
export const showsRun = ({ status, recent: [latest] }: TaskView): boolean =>
  latest !== undefined && (isOpen(latest) || status === 'ended');

/** Null for what the plugin has no words for: other rules, reminders, paused and proposed tasks. */
export function asPluginTask(task: TaskView, run: RunSummary | undefined): PluginTask | null {
  const { rule, status } = task;
  const schedule = scheduleOf(rule);
  if (!schedule || task.target.kind === 'notification') return null;
  if (status === 'paused' || status === 'proposed') return null;
  const state = stateOf(task, run);
  return {
    id: task.id,
    prompt: task.prompt,
    schedule,
    scheduledAt: run?.dueAt ?? task.nextDueAt ?? task.updatedAt,
    timeZone: zoneOf(task),
    repeat: rule.kind === 'once' || rule.kind === 'daily' ? rule.kind : undefined,
    mode: task.timing.mode === 'off-peak' ? 'when_idle' : 'on_time',
    sessionTitleTemplate: task.title ?? undefined,
    state,
    sessionId: run?.conversationId ?? undefined,
    createdAt: task.createdAt,
    startedAt: run?.startedAt ?? undefined,
    finishedAt: run?.finishedAt ?? undefined,
    error: run && state === 'failed' ? errorOf(run) : undefined,
  };
}

function scheduleOf(rule: Rule): Schedule | null {
  if (rule.kind === 'once') return { type: 'once', scheduledAt: rule.at };
  if (rule.kind === 'cron') {
    const seconds = rule.expression.split(' ').length === 5 ? '0 ' : '';
    return { type: 'cron', expression: seconds + rule.expression };
  }
  if (rule.kind !== 'daily') return null;
  const { hour, minute, second } = clockOf(timeOf(rule.time));
  return { type: 'cron', expression: `${Math.floor(second)} ${minute} ${hour} * * *` };
}

function stateOf({ status }: TaskView, run: RunSummary | undefined): PluginTask['state'] {
  if (!run) return status === 'ended' ? 'completed' : 'pending';
  if (run.state === 'waiting') return run.reason === 'off-peak' ? 'waiting_idle' : 'pending';
  if (isOpen(run)) return 'running';
  return run.state === 'done' ? 'completed' : 'failed';
}

const errorOf = ({ state, reason }: RunSummary): PluginTask['error'] => ({
  code: RUN_ERRORS[state] ?? 'execution_failed',
  message: reason ? reasonMessages[reason].label.en : state,
});
