import * as z from 'zod';
import { CARRIED_CHARACTERS } from '../carried-text';
import type { TaskShelf } from '../task-shelf';

/**
 * A check may remember what it has seen, and then reports a thing only once. So what it found is
 * stored from its first byte, and stays until a run has dealt with it.
 */
export const findingsSchema = z.object({
  command: z.string(),
  runId: z.string(),
  /** Whether the check of that run reached its verdict. */
  finished: z.boolean(),
  /** Its verdict was that the thing watched for has happened. */
  done: z.boolean().default(false),
  earlier: z.array(z.string()),
  latest: z.string().nullable(),
});
export type Findings = z.output<typeof findingsSchema>;

const STORE_LONG_EVERY_MS = 250;

/** Each task's findings. What the disk cannot take is held in memory, as it may not come again. */
export class FindingsStore {
  readonly #unsaved = new Map<string, Findings>();

  constructor(
    private readonly shelf: TaskShelf<Findings>,
    private readonly onFault: (error: unknown) => void,
  ) {}

  get(taskId: string): Findings | undefined {
    return this.#unsaved.get(taskId) ?? this.shelf.get(taskId);
  }

  /** Throws if the disk refuses. */
  save(taskId: string, findings: Findings | null): void {
    if (findings && (findings.latest !== null || findings.earlier.length > 0))
      this.shelf.put(taskId, findings);
    else this.shelf.delete(taskId);
    this.#unsaved.delete(taskId);
  }

  keep(taskId: string, findings: Findings): Findings {
    try {
      this.save(taskId, findings);
    } catch (error) {
      this.#unsaved.set(taskId, findings);
      this.onFault(error);
    }
    return findings;
  }

  /** For output that is still arriving. Storing a long one at each piece would take too long. */
  keepGrowing(taskId: string, findings: Findings): void {
    const isWaiting = this.#unsaved.has(taskId);
    this.#unsaved.set(taskId, findings);
    if ((findings.latest?.length ?? 0) <= CARRIED_CHARACTERS) this.flush(taskId);
    else if (!isWaiting) setTimeout(() => this.flush(taskId), STORE_LONG_EVERY_MS).unref();
  }

  flush(taskId: string): void {
    const unsaved = this.#unsaved.get(taskId);
    if (unsaved) this.keep(taskId, unsaved);
  }
}

const MOST_APART = 2;

/** All that no run has dealt with. The older outputs are joined, so that the prompt stays short. */
export function unhandled(before: Findings | undefined, mostCharacters: number): string[] {
  const outputs = [...new Set([...(before?.earlier ?? []), before?.latest ?? null])].filter(
    (output) => output !== null,
  );
  if (outputs.length <= MOST_APART) return outputs;
  const older = outputs.slice(0, -MOST_APART).join('\n').slice(-mostCharacters);
  return [older, ...outputs.slice(-MOST_APART)];
}
