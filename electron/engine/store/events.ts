import { EventEmitter } from 'node:events';
import type { Notice } from '../../../shared/notice';
import type { RunState, RunSummary } from '../../../shared/run';
import type { Settings } from '../../../shared/settings';
import type { Task } from '../../../shared/task';

export interface Changes {
  /** Whether any task, or what a list shows of one, has changed. */
  tasks: boolean;
  runs: RunSummary[] | 'many';
}

interface EventMap {
  /** A run has changed state or has a new request, and that is on disk. `before` is null for a new one. */
  run: [run: RunSummary, task: Task, before: RunState | null];
  notice: [notice: Notice];
  settings: [settings: Settings, before: Settings];
  host: [];
  /** A run has been claimed, or something that held one back has changed. */
  'runs-may-go': [];
  'tasks-saved': [ids: string[]];
  'task-removed': [taskId: string];
  /** Anything that the overview or a list shows has changed. A burst gives one event. */
  changed: [changes: Changes];
}

const COALESCE_MS = 50;
const MOST_RUNS_LISTED = 100;

export class Events extends EventEmitter<EventMap> {
  #pending: { tasks: boolean; many: boolean; runs: Map<string, RunSummary> } | null = null;

  constructor(private readonly onListenerError: (error: unknown) => void) {
    super();
    this.setMaxListeners(0);
  }

  /** A listener that throws harms neither the other listeners nor the run that it heard of. */
  override emit<Name>(
    name: Name | keyof EventMap,
    ...args: Name extends keyof EventMap ? EventMap[Name] : never
  ): boolean {
    for (const listener of this.rawListeners(name)) {
      try {
        Reflect.apply(listener, this, args);
      } catch (error) {
        this.onListenerError(error);
      }
    }
    return true;
  }

  /** Notes a change for the next `changed` event. */
  touch(what: 'overview' | 'tasks' | 'many' | RunSummary): void {
    if (this.listenerCount('changed') === 0) return;
    if (!this.#pending) setTimeout(() => this.#flush(), COALESCE_MS).unref();
    const pending = (this.#pending ??= {
      tasks: false,
      many: false,
      runs: new Map<string, RunSummary>(),
    });
    pending.tasks ||= what !== 'overview';
    pending.many ||= what === 'many' || pending.runs.size >= MOST_RUNS_LISTED;
    if (typeof what === 'object' && !pending.many) pending.runs.set(what.id, what);
  }

  #flush(): void {
    if (!this.#pending) return;
    const { tasks, many, runs } = this.#pending;
    this.#pending = null;
    this.emit('changed', { tasks, runs: many ? 'many' : [...runs.values()] });
  }
}
