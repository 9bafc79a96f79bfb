import type { Call } from '../../shared/commands';
import { Refusal } from '../../shared/refusal';
import type { TaskView } from '../../shared/task/view';
import { fallbackWorkspace } from '../engine/tasks/fallback-workspace';
import { allTasks } from './all-tasks';
import { PluginError, readPluginRequest } from './plugin-request';
import { asPluginTask, showsRun, type PluginTask } from './plugin-task';
import { Denied, jsonBody, requireJsonType, type Context } from './requests';

const FIELD_CODES: Record<string, string> = {
  title: 'invalid_title_template',
  'rule.at': 'not_future',
  'rule.expression': 'invalid_cron',
  'rule.zone': 'invalid_time_zone',
};

/** The HTTP API of dsh-plugin-automations, so that its users' scripts carry over. */
export async function answerPlugin(call: Call, context: Context): Promise<Response> {
  if (context.req.method === 'GET') {
    const tasks = await allTasks((page) => call('tasks.list', page));
    tasks.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
    const views = await Promise.all(tasks.map((task) => pluginView(call, task)));
    return context.json({ tasks: views.filter((view) => view !== null) });
  }
  if (context.req.method !== 'POST') throw new Denied('method_not_allowed');
  requireJsonType(context);
  if (context.req.header('x-dsh-scheduled-tasks') !== '1') {
    throw new Denied('missing_request_header');
  }
  const body = await jsonBody(context);
  if (body === undefined) throw new Denied('invalid_json');

  try {
    const workspace = context.req.query('workspace') ?? fallbackWorkspace();
    const draft = readPluginRequest(body, workspace, Date.now());
    const { task, created } = await call('tasks.ensure', draft);
    return context.json(await pluginView(call, task), created ? 201 : 200);
  } catch (error) {
    const code = codeOf(error);
    if (code === null) throw error;
    return context.json({ error: { code, message: (error as Error).message } }, 400);
  }
}

function codeOf(error: unknown): string | null {
  if (error instanceof PluginError) return error.code;
  if (!(error instanceof Refusal) || error.problem.code !== 'invalid') return null;
  return FIELD_CODES[error.problem.field ?? ''] ?? 'invalid_request';
}

async function pluginView(call: Call, task: TaskView): Promise<PluginTask | null> {
  const runs = showsRun(task) ? await call('runs.browse', { taskId: task.id, limit: 1 }) : null;
  return asPluginTask(task, runs?.items[0]);
}
