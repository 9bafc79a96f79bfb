import type * as z from 'zod';
import type { Shelf } from '../store/shelf';
import type { TaskShelfName } from '../store/shelf-names';
import type { Stores } from '../store/stores';

export type TaskShelf<Value> = Pick<Shelf<Value>, 'get' | 'put' | 'delete'>;

/** One durable value for each task, which goes when the task goes. */
export function taskShelf<Value>(
  { ledger, tasks }: Pick<Stores, 'ledger' | 'tasks'>,
  name: TaskShelfName,
  schema: z.ZodType<Value>,
): TaskShelf<Value> {
  const shelf = ledger.shelf(name, schema);
  return {
    get: (taskId) => shelf.get(taskId),
    delete: (taskId) => shelf.delete(taskId),
    put(taskId, value) {
      // A run can end after its task was deleted.
      if (tasks.has(taskId)) shelf.put(taskId, value);
    },
  };
}
