import { givenFields } from '../../../../shared/given-fields';
import { contentOf, type Task } from '../../../../shared/task';
import { isOverdue } from '../../store/cursors';
import { mapInSlices } from '../bulk';
import { digestsOf } from './edits';
import { holdsOf, type HoldParts } from './holds';
import { belfry, EXPORT_FORMAT, EXPORT_VERSION, readExported } from './sources/belfry';

/** What the user wrote and decided, and no record. Proposals are not the user's yet. */
export async function exportTasks(parts: HoldParts): Promise<Record<string, unknown>> {
  const tasks = parts.tasks.all().filter((task) => !task.proposed);
  return {
    format: EXPORT_FORMAT,
    version: EXPORT_VERSION,
    tasks: await mapInSlices(tasks, (task) => rowOf(parts, task)),
  };
}

function rowOf(parts: HoldParts, task: Task): object {
  const { pausedUntil, skipped } = holdsOf(parts, task);
  const channels = parts.settings.current.channels.filter(({ id }) => task.channels.includes(id));
  const row = givenFields({
    id: task.id,
    ...contentOf(task),
    channelNames:
      channels.length > 0
        ? Object.fromEntries(channels.map(({ id, name }) => [id, name]))
        : undefined,
    paused: pausedUntil !== null,
    pausedUntil: pausedUntil === 'resumed-by-hand' ? undefined : (pausedUntil ?? undefined),
    skipped: skipped.length > 0 ? skipped : undefined,
    undelivered: isUndelivered(parts, task) || undefined,
  });
  return {
    ...row,
    exported: { updatedAt: task.updatedAt, digests: digestsOf(readExported(row), belfry) },
  };
}

/** A one-time task that has fallen due, and still waits. */
function isUndelivered({ ledger }: HoldParts, task: Task): boolean {
  if (task.rule.kind !== 'once') return false;
  const { at } = task.rule;
  const [run] = ledger.runs.page({ taskId: task.id, dueFrom: at, dueTo: at, limit: 1 }).items;
  return run ? run.state === 'waiting' && run.startedAt === null : isOverdue(task);
}
