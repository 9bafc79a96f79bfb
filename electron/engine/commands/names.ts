import type { nameCommands } from '../../../shared/commands/names';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import type { Stores } from '../store/stores';
import { CANDIDATES_SHOWN, folded, meantBy, onlyOne } from '../tasks/naming';
import { requireRun } from '../tasks/records';
import type { Handlers } from './handler';

export function nameHandlers(
  parts: Pick<Stores, 'tasks' | 'ledger'>,
): Handlers<typeof nameCommands> {
  const { tasks, ledger } = parts;
  return {
    'tasks.find'({ id }) {
      // A test leaves records under an id that no task has.
      if (tasks.has(id) || ledger.runs.page({ taskId: id, limit: 1 }).items.length > 0) return id;
      const task = meantBy(id, tasks.all());
      if (!task) throw new Refusal('not-found', refusals.noTask(id), 'id');
      return task.id;
    },
    'runs.find'({ id }) {
      if (ledger.runs.get(id)) return id;
      const runs = ledger.runs.startingWith(folded(id) || id, CANDIDATES_SHOWN + 1);
      const named = runs.map((run) => ({ id: run.id, name: `${run.taskName}, ${run.dueAt}` }));
      return (onlyOne(id, named) ?? requireRun(parts, id)).id;
    },
  };
}
