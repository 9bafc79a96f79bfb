import type { TaskSummary } from '../../shared/task/view';
import { LIMITS } from '../../shared/limits';

const MOST_PASSES = 5;

/** Tasks change places as they come due, so a pass over the pages can miss some. */
export async function allTasks<Item extends TaskSummary>(
  read: (page: { offset: number; limit: number }) => Promise<{ items: Item[]; total: number }>,
): Promise<Item[]> {
  const found = new Map<string, Item>();
  let total = Infinity;
  for (let pass = 0; pass < MOST_PASSES && found.size < total; pass++) {
    for (let offset = 0; offset < total; offset += LIMITS.pageSize) {
      const page = await read({ offset, limit: LIMITS.pageSize });
      for (const task of page.items) found.set(task.id, task);
      total = page.total;
    }
  }
  return [...found.values()];
}
