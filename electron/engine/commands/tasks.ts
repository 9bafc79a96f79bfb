import type * as z from 'zod';
import type { taskCommands } from '../../../shared/commands/tasks';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import { contentOf, type Task } from '../../../shared/task';
import { resolveRule } from '../../../shared/task/read-rule';
import type { TaskView } from '../../../shared/task/view';
import { SECOND } from '../../../shared/time';
import { idFor } from '../runs/ids';
import { expectedMs } from '../runs/deferral';
import { deviceZone } from '../store/device-zone';
import type { Services } from '../services';
import type { Handlers } from './handler';
import { dispatched } from './runs';
import {
  addTasks,
  checkChangeable,
  createTask,
  newTask,
  pauseTasks,
  removeTasks,
  requireTask,
  resumeTasks,
  updateTask,
} from '../tasks/changes';
import { isTwin, resolveDraft } from '../tasks/content';
import { allStandings, soonestFirst, standingOf, taskView, type ViewParts } from '../tasks/views';

type TaskFilter = z.output<(typeof taskCommands)['tasks.ids']['input']>;
type TaskQuery = z.output<(typeof taskCommands)['tasks.list']['input']>;

const HEALTH_FRESH_MS = 2 * SECOND;
/** A list does not wait longer than this for a slow host or disk. */
const HEALTH_PATIENCE_MS = 250;

export function taskHandlers(services: Services): Handlers<typeof taskCommands> {
  const { tasks, runner, scheduler, ledger, settings, link } = services;
  const viewOf = (id: string): TaskView => taskView(services, requireTask(services, id));
  const changeable = (id: string, expectedRevision: number | undefined): Task => {
    const task = requireTask(services, id, expectedRevision);
    checkChangeable(services, task);
    return task;
  };
  const refreshHealth = async (): Promise<void> => {
    const patience = new Promise((resolve) => setTimeout(resolve, HEALTH_PATIENCE_MS).unref());
    await Promise.race([
      Promise.allSettled([
        link.host && runner.availability.catalog(link.host, HEALTH_FRESH_MS),
        ...tasks.all().map((task) => runner.availability.check(null, task)),
      ]),
      patience,
    ]);
  };

  return {
    async 'tasks.list'(query) {
      await refreshHealth();
      return pageOfTasks(services, query);
    },
    'tasks.browse'(query) {
      // The window hears of any change by a push, so it need not wait.
      void refreshHealth();
      const { items, total } = pageOfTasks(services, query);
      return { items: items.map(({ prompt, ...summary }) => summary), total };
    },
    'tasks.ids': (filter) => matching(services, filter, Date.now()).map(({ task }) => task.id),
    async 'tasks.get'({ id }) {
      await refreshHealth();
      return viewOf(id);
    },
    async 'tasks.preview'({ rule, timing = { mode: 'on-time' }, taskId, count }) {
      const { previewRule } = await import('../../../shared/task/preview');
      const { calendar } = settings.current;
      const now = Date.now();
      const previous = taskId === undefined ? undefined : tasks.get(taskId)?.rule;
      const context = { now, deviceZone: deviceZone(), calendar };
      return previewRule(
        resolveRule(rule, context, previous),
        timing,
        { ...context, after: now, count, expectedMs: expectedMs(services, taskId) },
        calendar,
      );
    },
    async 'tasks.create'({ requestId, ...draft }) {
      return taskView(services, await createTask(services, draft, { id: idFor(requestId) }));
    },
    async 'tasks.ensure'({ requestId, ...draft }) {
      const now = Date.now();
      const content = await resolveDraft(services, draft);
      // Nothing is awaited from here on, so two requests at once cannot both find no twin.
      const twin = matching(services, { status: 'active' }, Date.now()).find(({ task }) =>
        isTwin(task, content, draft.rule.kind === 'delay'),
      );
      const id = idFor(requestId);
      const found = tasks.get(id) ?? twin?.task;
      if (!found) addTasks(services, [newTask(content, { id }, now)]);
      return { task: viewOf(found?.id ?? id), created: !found };
    },
    async 'tasks.update'({ id, expectedRevision, requestId, ...draft }) {
      return taskView(services, await updateTask(services, id, draft, expectedRevision));
    },
    async 'tasks.duplicate'({ id, expectedRevision, requestId, ...changes }) {
      const draft = { ...contentOf(requireTask(services, id, expectedRevision)), ...changes };
      return taskView(
        services,
        await createTask(services, draft, { id: idFor(requestId), pausedUntil: 'resumed-by-hand' }),
      );
    },
    'tasks.pause'({ id, expectedRevision, until }) {
      pauseTasks(services, [changeable(id, expectedRevision)], until);
      return viewOf(id);
    },
    async 'tasks.resume'({ id, expectedRevision }) {
      await resumeTasks(services, [changeable(id, expectedRevision)]);
      return viewOf(id);
    },
    'tasks.skipNext'({ id, expectedRevision, requestId }) {
      const runId = idFor(requestId);
      if (ledger.runs.get(runId)) return viewOf(id);
      services.tick();
      const task = changeable(id, expectedRevision);
      const { nextDueAt } = standingOf(services, task, Date.now());
      if (nextDueAt === null) throw new Refusal('conflict', refusals.nothingToSkip);
      scheduler.skip(task, nextDueAt, runId, Date.now());
      services.tick();
      return viewOf(id);
    },
    async 'tasks.remove'({ id, expectedRevision }) {
      const view = taskView(services, requireTask(services, id, expectedRevision));
      await removeTasks(services, [id]);
      return view;
    },
    async 'tasks.bulk'({ ids, action, until }) {
      const found = [...new Set(ids)].flatMap((id) => tasks.get(id) ?? []);
      if (action === 'remove') {
        await removeTasks(
          services,
          found.map(({ id }) => id),
        );
        return { changed: found.length };
      }
      const now = Date.now();
      const live = found.filter((task) =>
        ['active', 'paused'].includes(standingOf(services, task, now).status),
      );
      return {
        changed:
          action === 'pause'
            ? pauseTasks(services, live, until)
            : await resumeTasks(services, live),
      };
    },
    'tasks.run'({ id, expectedRevision, requestId }) {
      const task = requireTask(services, id, expectedRevision);
      if (task.proposed) throw new Refusal('conflict', refusals.taskProposed);
      return dispatched(
        services,
        runner.start(task, { id: idFor(requestId), trigger: 'manual', byUser: true }),
      );
    },
    async 'tasks.test'({ requestId, ...draft }) {
      const resolve = (rule: typeof draft.rule) =>
        resolveDraft(services, { ...draft, rule, channels: [] });
      // A test tells no channel. A rule that is over or unfinished does not stand in its way.
      const content = await resolve(draft.rule).catch(() =>
        resolve({ kind: 'delay', seconds: 1, zone: draft.rule.zone }),
      );
      const task = newTask(content, {}, Date.now());
      return dispatched(
        services,
        runner.start(task, { id: idFor(requestId), trigger: 'test', byUser: true }),
      );
    },
  };
}

function matching(
  services: ViewParts,
  { status, search = '' }: TaskFilter,
  now: number,
): ReturnType<typeof allStandings> {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ name, prompt }: Task): boolean =>
    words.every((word) => name.toLowerCase().includes(word) || prompt.toLowerCase().includes(word));
  return allStandings(services, now).filter(
    (standing) => (status === undefined || standing.status === status) && matches(standing.task),
  );
}

function pageOfTasks(
  services: ViewParts,
  { offset, limit, ...filter }: TaskQuery,
): { items: TaskView[]; total: number } {
  const now = Date.now();
  const found = matching(services, filter, now).sort(soonestFirst);
  return {
    items: found.slice(offset, offset + limit).map(({ task }) => taskView(services, task, now)),
    total: found.length,
  };
}
