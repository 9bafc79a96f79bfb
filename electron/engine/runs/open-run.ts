import * as z from 'zod';
import { modelUseSchema } from '../../../shared/money/cost';
import {
  ACCOUNT_REASONS,
  addTokens,
  addTools,
  END_STATES,
  followsOn,
  OUTAGE_REASONS,
  REASONS,
  tokenUsageSchema,
  toolTallySchema,
  workItemSchema,
  type EndState,
  type RunSummary,
} from '../../../shared/run';
import type { NewStep } from '../../../shared/step';
import type { Task } from '../../../shared/task';
import { toolLimitSchema } from '../dsh/bridge/contract';
import type { PromptTrace, TurnEnd } from '../dsh/host';
import type { Watch } from '../dsh/watch';
import { BLANK_RUN } from '../store/run-rows';
import { isOfStorage } from '../store/storage-errors';
import type { Stores } from '../store/stores';
import { RunStop } from './extension';
import { CARRY_ON } from './prompt';

export interface Outcome extends Partial<RunSummary> {
  state: EndState;
  answer?: string;
}

const waitingOutSchema = z.object({
  reason: z.enum([...OUTAGE_REASONS, ...ACCOUNT_REASONS]),
  provider: z.string(),
  tries: z.number(),
  /** 0: try now, whoever else is trying. */
  until: z.number(),
});
export type WaitingOut = z.output<typeof waitingOutSchema>;

/** What recovery needs to know of an unfinished run, beside its record. */
export const progressSchema = z.object({
  byUser: z.boolean(),
  /** The prompt that may be with DSH. It is stored before it is sent. */
  sending: z
    .object({
      requestId: z.string(),
      after: z.number(),
      saved: z.boolean(),
      tools: z.optional(toolLimitSchema),
    })
    .nullable()
    .default(null),
  sends: z.number().default(0),
  resends: z.number().default(0),
  /** What to tell the agent in place of the instruction, which it has had. */
  followUp: z.string().nullable().default(null),
  /** How often it has been told something, for each cause. */
  followUps: z.record(z.string(), z.number()).default({}),
  waitingOut: waitingOutSchema.nullable().default(null),
  /** Where an option chose to work, in place of the task's workspace. */
  folder: z.string().nullable().default(null),
  /** Where the user's own conversation stood when the prompt was sent. */
  usersFolder: z.string().nullable().default(null),
  mayWrite: z.boolean().default(false),
  /** The user's folder in which it may write. */
  writesIn: z.string().nullable().default(null),
  /** The tokens after which the bridge refuses its prompt's next request. */
  allowance: z.number().default(Number.MAX_SAFE_INTEGER),
  /** Awake time spent working, and spent on the request that now waits for the user. */
  workedMs: z.number().default(0),
  askedId: z.string().nullable().default(null),
  askedMs: z.number().default(0),
  requestUnanswered: z.boolean().default(false),
  /** What its earlier prompts used and set going. */
  earlier: z
    .object({
      tokens: tokenUsageSchema,
      estimatedTokens: z.number().default(0),
      tools: toolTallySchema,
      work: z.array(workItemSchema).default([]),
      models: z.array(modelUseSchema).optional(),
    })
    .default({ tokens: BLANK_RUN.tokens, estimatedTokens: 0, tools: BLANK_RUN.tools, work: [] }),
  toolsFailed: z.boolean().default(false),
  /** For each session, how far its steps are on record. */
  stepMarks: z.record(z.string(), z.object({ seq: z.number(), time: z.number() })).default({}),
  /** What the user has told it since its prompt was sent. `sent` is stored before the sending. */
  steers: z
    .array(
      z.object({ id: z.string(), words: z.string(), stage: z.enum(['waiting', 'sent', 'heard']) }),
    )
    .default([]),
  /** How the agent ended, stored before what it left running is stopped. */
  finished: z.object({ end: z.custom<TurnEnd>(), answer: z.string() }).nullable().default(null),
  /** It is to end this way, once DSH has stopped. */
  stop: z
    .object({ state: z.enum(END_STATES), reason: z.enum(REASONS) })
    .nullable()
    .default(null),
});
export type Progress = z.output<typeof progressSchema>;
export type Stop = NonNullable<Progress['stop']>;

const MOST_WORK_ITEMS = 50;
const LABEL_LENGTH = 200;

/** What the trace adds to the record, counting in the run's earlier prompts. */
export function evidenceOf(
  trace: PromptTrace,
  { earlier }: Progress,
): Pick<RunSummary, 'tokens' | 'tools' | 'work'> & Partial<RunSummary> {
  const work = [...earlier.work, ...trace.work].slice(0, MOST_WORK_ITEMS);
  return {
    ...(trace.model && { model: trace.model }),
    tokens: addTokens(earlier.tokens, trace.usage),
    estimatedTokens: earlier.estimatedTokens + trace.estimatedTokens,
    tools: addTools(earlier.tools, trace.tools),
    work: work.map((item) => ({ ...item, label: item.label.slice(0, LABEL_LENGTH) })),
  };
}

/** An unfinished run. But for `saveIfPossible`, its fields change only once the ledger has the change. */
export class OpenRun {
  /** Set while it is being delivered, followed or ended. */
  activity: { done: Promise<void>; abort: AbortController } | null = null;
  /** Set while Belfry sees its conversation live. */
  watch: Watch | null = null;
  /** In this attempt, the model has answered. */
  hasHeardFromModel = false;
  /** Since this start, DSH has been asked whether it has the run already. */
  wasLookedFor = false;
  /** What the record should show, and the disk has refused. */
  unsaved: Partial<RunSummary> = {};
  /** Steps that go to the ledger with the next write that the disk takes. */
  readonly unsavedSteps: NewStep[] = [];
  /** Aborts when a stop is asked for. */
  readonly stopping = new AbortController();

  constructor(
    private readonly stores: Pick<Stores, 'ledger' | 'events' | 'log'>,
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
    return !this.sent && !this.followUp;
  }

  /** Nothing of it is under way, and it may be long before anything is. Pauses and edits reach it. */
  get isParked(): boolean {
    return this.unseen || (!this.sent && this.progress.waitingOut !== null);
  }

  /** Its work may be half done, so no other run may write in its folder. */
  get holdsFolder(): boolean {
    return !this.unseen && (!this.isParked || this.run.tools.calls > 0);
  }

  get followUp(): string | null {
    return this.progress.followUp ?? (this.run.carriedOn ? CARRY_ON : null);
  }

  /** Its attempt is over. */
  rest(): void {
    this.activity = this.watch = null;
    this.hasHeardFromModel = false;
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
      const run = ledger.runs.update(this.run.id, { ...this.unsaved, ...change }) ?? {
        ...this.run,
        ...change,
      };
      ledger.runs.setProgress(run.id, progress);
      this.saveSteps();
      alongside?.();
      ledger.afterCommit(() => {
        this.run = run;
        this.progress = progress;
        this.unsaved = {};
        if ([run.state, before.state].includes('needs-you')) events.emit('runs-may-go');
        const asksAnew = run.requests.some(
          ({ id }) => !before.requests.some((old) => old.id === id),
        );
        if (run.state !== before.state || asksAnew)
          events.emit('run', run, this.task, before.state);
      });
    });
  }

  /** The caller holds the transaction. */
  saveSteps(): void {
    const { ledger } = this.stores;
    const steps = this.unsavedSteps.splice(0);
    ledger.afterRollback(() => this.unsavedSteps.unshift(...steps));
    ledger.steps.append(this.run.id, steps);
  }

  /** For what must take effect even on a full disk, and that recovery can do without. */
  saveIfPossible(...[change, progressChange, alongside]: Parameters<OpenRun['save']>): void {
    try {
      this.save(change, progressChange, alongside);
    } catch (error) {
      if (!isOfStorage(error)) throw error;
      this.stores.log.error('recording a run', error);
      this.unsaved = { ...this.unsaved, ...change };
      this.run = { ...this.run, ...change };
      this.progress = { ...this.progress, ...progressChange };
    }
  }

  /** Ends its wait for the model's service. */
  tryNow(): void {
    const { waitingOut } = this.progress;
    if (waitingOut) this.saveIfPossible({}, { waitingOut: { ...waitingOut, until: 0 } });
    this.stores.events.emit('runs-may-go');
  }

  /** Takes up an edit of the task. If it has not begun, it forgets where the old revision was to run. */
  adopt(task: Task): void {
    const { ledger } = this.stores;
    const change = {
      taskName: task.name,
      taskRevision: task.revision,
      ...(this.unseen && !followsOn(this.run) && { conversationId: null, conversationTitle: null }),
    };
    const { waitingOut } = this.progress;
    const progress = {
      ...(this.unseen && { folder: null, writesIn: null }),
      waitingOut: waitingOut && { ...waitingOut, until: 0 },
    };
    this.save(change, progress, () => {
      ledger.snapshots.put(task);
      ledger.afterCommit(() => (this.task = task));
    });
  }

  requestStop(stop: Stop): void {
    if (this.progress.stop) return;
    this.saveIfPossible({}, { stop });
    this.stopping.abort();
    if (this.sent) this.watch?.poke();
    else this.activity?.abort.abort(new RunStop(stop.state, stop.reason));
  }
}
