import { join } from 'node:path';
import type { Problem } from '../../../shared/refusal';
import { taskSchema, type Task } from '../../../shared/task';
import { JsonStore, type JsonFormat } from './json-store';
import type { Tell } from './notices';
import { readEntries, type SetAside } from './task-entries';
import { taskVersion } from './task-format';

interface Content {
  tasks: Task[];
  setAside?: SetAside[];
}

const format = (): JsonFormat<Content> => ({
  version: taskVersion(),
  schema: taskSchema,
  empty: { tasks: [] },
  read: readEntries,
  write: ({ tasks, setAside = [] }) => ({
    fields: { tasks: [...tasks, ...setAside.map(({ entry }) => entry)] },
    valid: setAside.length === 0,
  }),
});

/** What the user wrote. Each call is one durable write, however many tasks it covers. */
export class TaskStore {
  readonly #file: JsonStore<Content>;
  #tasks: Task[];
  #setAside: SetAside[];
  #byId: Map<string, Task>;

  constructor(
    home: string,
    tell: Tell,
    private readonly listeners: { saved(ids: string[]): void; setAside(task: SetAside): void },
  ) {
    this.#file = new JsonStore(join(home, 'tasks.json'), format(), tell);
    this.#tasks = this.#file.data.tasks;
    this.#setAside = this.#file.data.setAside ?? [];
    this.#byId = new Map(this.#tasks.map((task) => [task.id, task]));
  }

  /** Without those that are set aside. */
  all(): readonly Task[] {
    return this.#tasks;
  }

  get(id: string): Task | undefined {
    return this.#byId.get(id);
  }

  /** Whether it has not been deleted. What belongs to a task that is only set aside must stay. */
  has(id: string): boolean {
    return this.#byId.has(id) || this.#setAside.some(({ entry }) => entry.id === id);
  }

  allSetAside(): readonly SetAside[] {
    return this.#setAside;
  }

  /** Takes a task out of service until the next start, which judges it anew. */
  setAside(task: Task, problem: Problem): void {
    this.#byId.delete(task.id);
    this.#tasks = [...this.#byId.values()];
    this.#setAside = [...this.#setAside, { entry: task, problem }];
    this.listeners.setAside({ entry: task, problem });
  }

  /** Adds tasks, or replaces those with the same ids. */
  put(tasks: Task[]): void {
    const byId = new Map(this.#byId);
    for (const task of tasks) byId.set(task.id, task);
    this.#save(
      byId,
      tasks.map((task) => task.id),
    );
  }

  remove(ids: string[]): void {
    const byId = new Map(this.#byId);
    for (const id of ids) byId.delete(id);
    this.#save(byId, ids);
  }

  #save(byId: Map<string, Task>, changed: string[]): void {
    if (changed.length === 0) return;
    const tasks = [...byId.values()];
    this.#file.save({ tasks, setAside: this.#setAside });
    this.#tasks = tasks;
    this.#byId = byId;
    this.listeners.saved(changed);
  }
}
