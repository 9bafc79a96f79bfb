import type PQueue from 'p-queue';
import type { Task } from '../../../shared/task';
import type { Cursors } from '../store/cursors';
import type { Stores } from '../store/stores';
import type { Availability } from './availability';
import type { Budget } from './budget';
import type { DefaultModel } from './default-model';
import type { RunExtension } from './extension';
import type { Leftovers } from './leftovers';

/** What the stages of a run share. */
export interface RunParts extends Stores {
  readonly cursors: Cursors;
  readonly availability: Availability;
  readonly budget: Budget;
  readonly defaultModel: DefaultModel;
  readonly leftovers: Leftovers;
  /** Prompts on their way to the host. Whatever can wait, waits for these. */
  readonly prompts: PQueue;
  extensionsOf(task: Task): RunExtension[];
  /** Undoes leftovers in the background, if the host is there. */
  tidy(): void;
}
