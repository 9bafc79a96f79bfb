import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { followsOn, isOpen, type RunSummary } from '../../../shared/run';
import type { OpenRuns } from '../runs/open-runs';
import type { Stores } from '../store/stores';

export interface RunFileParts extends Pick<Stores, 'home' | 'ledger' | 'events' | 'log'> {
  openRuns: Pick<OpenRuns, 'ofTask'>;
}

/** Text that is too long for a prompt, where the agent can read it. The ledger has the original. */
export class RunFiles {
  readonly #folder: string;

  constructor(
    private readonly parts: RunFileParts,
    name: string,
    /** Whether a run that has ended may yet be continued, and so keeps its files. */
    private readonly keeps: (run: RunSummary) => boolean,
  ) {
    this.#folder = join(parts.home, name);
    this.#sweep();
    parts.events.on('run', (run) => isOpen(run) || this.#sweep());
    parts.events.on('tasks-saved', () => this.#sweep());
    parts.events.on('task-removed', () => this.#sweep());
  }

  /** Gives the file's path. */
  write(runId: string, words: string): string {
    const file = join(this.#folder, `${runId}.${hash('sha256', words).slice(0, 12)}.txt`);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, words, { mode: 0o600 });
    return file;
  }

  #sweep(): void {
    try {
      for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
        const [runId = ''] = name.split('.');
        if (!this.#isNeededBy(runId)) rmSync(join(this.#folder, name), { force: true });
      }
    } catch (error) {
      this.parts.log.error("removing a run's files", error);
    }
  }

  #isNeededBy(runId: string): boolean {
    const { ledger, openRuns } = this.parts;
    const owner = ledger.runs.get(runId);
    if (!owner) return false;
    const open = openRuns.ofTask(owner.taskId);
    return open.some(({ run }) => run.id === runId || followsOn(run)) || this.keeps(owner);
  }
}
