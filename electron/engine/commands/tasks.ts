import type * as z from 'zod';
import type { taskCommands } from '../../../shared/commands/tasks';
import { refusals } from '../../../shared/messages/engine';
import { contentOf, type Task } from '../../../shared/task';
import { resolveRule } from '../../../shared/task/read-rule';
import type { TaskView } from '../../../shared/task/view';
import { expectedMs } from '../runs/deferral';
import { idFor } from '../runs/ids';
import { deviceZone } from '../store/device-zone';
import type { Stores } from '../store/stores';
import type { TaskChanges } from '../tasks/changes';
import type { Drafts } from '../tasks/drafts';
import { firstSorted } from '../tasks/first-sorted';
import { dispatched } from '../tasks/records';
import { startTestRun } from '../tasks/test-runs';
import { skipNext, undoSkip, type SkipParts } from '../tasks/skips';
import { soonestFirst } from '../tasks/views';
import type { Handlers } from './handler';

type TaskQuery = z.output<(typeof taskCommands)['tasks.list']['input']>;

interface Parts extends SkipParts, Pick<Stores, 'tasks' | 'settings'> {
  drafts: Drafts;
  changes: TaskChanges;
}

export function taskHandlers(parts: Parts): Handlers<typeof taskCommands> {
  const { tasks, ledger, settings, changes, views } = parts;
  const viewOf = (id: string): TaskView => views.of(changes.require(id));
  const existing = (ids: string[]): Task[] => ids.flatMap((id) => tasks.get(id) ?? []);
  const page = ({ offset, limit, ...filter }: TaskQuery): { shown: Task[]; total: number } => {
    const found = views.standings(filter);
    const shown = firstSorted(found, offset + limit, soonestFirst).slice(offset);
    return { shown: shown.map(({ task }) => task), total: found.length };
  };

  return {
    async 'tasks.list'(query) {
      await views.prepare();
      const { shown, total } = page(query);
      await views.refreshHealth(shown);
      return { items: existing(shown.map(({ id }) => id)).map((task) => views.of(task)), total };
    },
    async 'tasks.browse'(query) {
      await views.prepare();
      const { shown, total } = page(query);
      // The window hears of any change by a push, so it need not wait.
      void views.refreshHealth(shown);
      return {
        items: shown.map((task) => views.of(task)).map(({ prompt, ...summary }) => summary),
        total,
      };
    },
    'tasks.ids': (filter) => views.standings(filter).map(({ task }) => task.id),
    'tasks.removalWarnings': ({ ids }) => views.removalWarnings(ids),
    async 'tasks.get'({ id }) {
      await views.refreshHealth(existing([id]));
      return viewOf(id);
    },
    async 'tasks.preview'({ rule, timing = { mode: 'on-time' }, taskId, count }) {
      const { previewRule } = await import('../../../shared/task/preview');
      const { calendar } = settings.current;
      const now = Date.now();
      const saved = taskId === undefined ? undefined : tasks.get(taskId);
      const context = { now, deviceZone: deviceZone(), calendar };
      const resolved = resolveRule(rule, context, saved?.rule);
      const pausedThrough = saved ? views.nextRuns.pausedThrough(saved, now) : now;
      const isHeld = pausedThrough === Infinity;
      const options = {
        ...context,
        after: isHeld ? now : Math.max(now, pausedThrough),
        count,
        expectedMs: expectedMs(parts, taskId),
        backlog: saved && views.nextRuns.backlog({ ...saved, rule: resolved, timing }, now, saved),
      };
      const preview = previewRule(resolved, timing, options, calendar);
      if (isHeld && !saved?.proposed) preview.warnings.unshift(refusals.previewPaused);
      return preview;
    },
    'tasks.create': async ({ requestId, ...draft }) =>
      views.of(await changes.create(draft, { id: idFor(requestId) })),
    async 'tasks.ensure'({ requestId, ...draft }) {
      const { task, created } = await changes.ensure(draft, idFor(requestId));
      return { task: views.of(task), created };
    },
    'tasks.update': async ({ id, expectedRevision, requestId, ...draft }) =>
      views.of(await changes.update(id, draft, expectedRevision)),
    async 'tasks.duplicate'({ id, expectedRevision, requestId, ...changed }) {
      const draft = { ...contentOf(changes.require(id, expectedRevision)), ...changed };
      return views.of(
        await changes.create(draft, { id: idFor(requestId), pausedUntil: 'resumed-by-hand' }),
      );
    },
    'tasks.pause'({ id, expectedRevision, until }) {
      changes.pause([changes.changeable(id, expectedRevision)], until);
      return viewOf(id);
    },
    async 'tasks.resume'({ id, expectedRevision }) {
      await changes.resume([changes.changeable(id, expectedRevision)]);
      return viewOf(id);
    },
    async 'tasks.skipNext'({ id, expectedRevision, requestId, dueAt }) {
      const runId = idFor(requestId);
      if (ledger.runs.get(runId)) return viewOf(id);
      // A repeat finds a one-time task ended by the skip that it repeats.
      const task = dueAt
        ? changes.require(id, expectedRevision)
        : changes.changeable(id, expectedRevision);
      await skipNext(parts, task, runId, dueAt ? Date.parse(dueAt) : undefined);
      return viewOf(id);
    },
    async 'tasks.undoSkip'({ id, expectedRevision, dueAt }) {
      const task = changes.require(id, expectedRevision);
      await undoSkip(parts, task, dueAt ? Date.parse(dueAt) : undefined);
      return viewOf(id);
    },
    async 'tasks.remove'({ id, expectedRevision }) {
      const view = views.of(changes.require(id, expectedRevision));
      const warnings = views.removalWarnings([id]);
      await changes.remove([view]);
      return { ...view, warnings };
    },
    async 'tasks.bulk'({ ids, action, until }) {
      const found = existing([...new Set(ids)]);
      if (action === 'remove') return { changed: await changes.remove(found) };
      const live = found.filter((task) =>
        ['active', 'paused'].includes(views.standing(task).status),
      );
      return {
        changed: action === 'pause' ? changes.pause(live, until) : await changes.resume(live),
      };
    },
    'tasks.run': ({ id, expectedRevision, requestId, input }) =>
      dispatched(
        parts,
        changes.run(changes.require(id, expectedRevision), idFor(requestId), { input }),
      ),
    'tasks.test': async (trial) => dispatched(parts, await startTestRun(parts, trial)),
  };
}
