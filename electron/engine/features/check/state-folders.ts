import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { idFrom } from '../../runs/ids';
import { CHECK_STATE } from '../../store/backup/swap';
import type { Stores } from '../../store/stores';

/** A folder for each task's check, which no run can write to. It goes when the task goes. */
export class StateFolders {
  constructor(private readonly parts: Pick<Stores, 'home' | 'events' | 'log'>) {
    parts.events.on('task-removed', (taskId) => this.remove(taskId));
  }

  make(taskId: string): string {
    const folder = this.#pathOf(taskId);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  }

  remove(taskId: string): void {
    try {
      rmSync(this.#pathOf(taskId), { recursive: true, force: true });
    } catch (error) {
      this.parts.log.error("removing a check's state", error);
    }
  }

  /** An id that was written by hand may be anything, such as `..`. */
  #pathOf(taskId: string): string {
    const name = /^[\da-f]{16}$/.test(taskId) ? taskId : idFrom(taskId);
    return join(this.parts.home, CHECK_STATE, name);
  }
}
