import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { followsOn, isOpen } from '../../../../shared/run';
import type { OpenRuns } from '../../runs/open-runs';
import type { Stores } from '../../store/stores';
import type { FindingsStore } from './findings';

export interface OutputFileParts extends Pick<
  Stores,
  'home' | 'ledger' | 'tasks' | 'events' | 'log'
> {
  openRuns: Pick<OpenRuns, 'ofTask'>;
}

/** Output that is too long for a prompt, where the agent can read it. The ledger has the original. */
export class OutputFiles {
  readonly #folder: string;

  constructor(
    private readonly parts: OutputFileParts,
    private readonly found: Pick<FindingsStore, 'get'>,
  ) {
    this.#folder = join(parts.home, 'check-output');
    this.#sweep();
    parts.events.on('run', (run) => isOpen(run) || this.#sweep());
    parts.events.on('tasks-saved', () => this.#sweep());
    parts.events.on('task-removed', () => this.#sweep());
  }

  /** Gives the file's path. */
  write(runId: string, output: string): string {
    const file = join(this.#folder, `${runId}.${hash('sha256', output).slice(0, 12)}.txt`);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, output, { mode: 0o600 });
    return file;
  }

  #sweep(): void {
    try {
      for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
        const [runId = ''] = name.split('.');
        if (!this.#isNeededBy(runId)) rmSync(join(this.#folder, name), { force: true });
      }
    } catch (error) {
      this.parts.log.error("removing a check's output", error);
    }
  }

  /** A run that failed can be continued, so its files stay while its findings are the latest. */
  #isNeededBy(runId: string): boolean {
    const { ledger, tasks, openRuns } = this.parts;
    const taskId = ledger.runs.get(runId)?.taskId;
    if (taskId === undefined) return false;
    if (openRuns.ofTask(taskId).some(({ run }) => run.id === runId || followsOn(run))) return true;
    return Boolean(tasks.get(taskId)?.check) && this.found.get(taskId)?.runId === runId;
  }
}
