import * as z from 'zod';
import {
  END_STATES,
  REASONS,
  tokenUsageSchema,
  toolTallySchema,
  type RunSummary,
} from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { BLANK_RUN } from '../store/run-rows';
import type { Stores } from '../store/stores';
import { RunStop } from './extension';
import type { Watch } from './watch';

/** What recovery needs to know of an unfinished run, beside its record. */
export const progressSchema = z.object({
  byUser: z.boolean(),
  /** The prompt that may be with DSH. It is stored before it is sent. */
  sending: z
    .object({ requestId: z.string(), after: z.number(), saved: z.boolean() })
    .nullable()
    .default(null),
  sends: z.number().default(0),
  /** Where an option chose to work, in place of the task's workspace. */
  folder: z.string().nullable().default(null),
  /** Where the user's own conversation stood when the prompt was sent. */
  usersFolder: z.string().nullable().default(null),
  mayWrite: z.boolean().default(false),
  /** Awake time spent working, and spent on the request that now waits for the user. */
  workedMs: z.number().default(0),
  askedId: z.string().nullable().default(null),
  askedMs: z.number().default(0),
  requestUnanswered: z.boolean().default(false),
  /** What its turn had used when the host died. */
  earlier: z
    .object({ tokens: tokenUsageSchema, tools: toolTallySchema })
    .default({ tokens: BLANK_RUN.tokens, tools: BLANK_RUN.tools }),
  /** It is to end this way, once DSH has stopped. */
  stop: z
    .object({ state: z.enum(END_STATES), reason: z.enum(REASONS) })
    .nullable()
    .default(null),
});
export type Progress = z.output<typeof progressSchema>;
export type Stop = NonNullable<Progress['stop']>;

/** An unfinished run. Its fields change only once the ledger has the change. */
export class OpenRun {
  /** Set while it is being delivered, followed or ended. */
  activity: { done: Promise<void>; abort: AbortController } | null = null;
  /** Set while Belfry sees its conversation live. */
  watch: Watch | null = null;

  constructor(
    private readonly stores: Stores,
    public run: RunSummary,
    public task: Task,
    public progress: Progress,
  ) {}

  /** A prompt of it may be with DSH. */
  get sent(): boolean {
    return this.progress.sending !== null;
  }

  /** The model has provably seen nothing of it, so edits, pauses and limits still apply. */
  get unseen(): boolean {
    return !this.sent && !this.run.carriedOn;
  }

  /** `alongside` makes further writes that must commit together with this one. */
  save(
    change: Partial<RunSummary>,
    progressChange: Partial<Progress> = {},
    alongside?: () => void,
  ): void {
    const { ledger, events } = this.stores;
    const progress = { ...this.progress, ...progressChange };
    const before = this.run;
    ledger.transaction(() => {
      const run = ledger.runs.update(this.run.id, change) ?? { ...this.run, ...change };
      ledger.runs.setProgress(run.id, progress);
      alongside?.();
      ledger.afterCommit(() => {
        this.run = run;
        this.progress = progress;
        const asksAnew = run.requests.some(
          ({ id }) => !before.requests.some((old) => old.id === id),
        );
        if (run.state !== before.state || asksAnew)
          events.emit('run', run, this.task, before.state);
      });
    });
  }

  /** Takes up an edit of the task, and forgets where the old revision was to run. */
  adopt(task: Task): void {
    const { ledger } = this.stores;
    const change = {
      taskName: task.name,
      taskRevision: task.revision,
      ...(this.run.trigger !== 'continue' && { conversationId: null, conversationTitle: null }),
    };
    this.save(change, { folder: null }, () => {
      ledger.snapshots.put(task);
      ledger.afterCommit(() => (this.task = task));
    });
  }

  requestStop(stop: Stop): void {
    if (this.progress.stop) return;
    this.save({}, { stop });
    if (this.sent) this.watch?.poke();
    else this.activity?.abort.abort(new RunStop(stop.state, stop.reason));
  }
}
