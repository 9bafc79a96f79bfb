import type { EndState, Reason, RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import type { ToolLimit } from '../../../shared/tool-limit';
import type { SecretPlaces } from '../dsh/bridge/contract';
import type { Act, Host } from '../dsh/host';
import type { Detail } from './detail';

/** A per-task option that takes part in runs, so that the core need not know of it. */
export interface RunExtension {
  /** Whether `task` uses it. The other hooks are called only if so. */
  appliesTo(task: Task): boolean;
  /**
   * Called before the instruction is sent, and again if a crash, a wait or an edit comes between.
   * It may throw `RunStop`. Its signal aborts when the run is cancelled or called back.
   */
  brief?(context: RunContext & { host: Host; signal: AbortSignal }): Promise<Briefing>;
  /** Called in place of `brief` before any other prompt, such as a Continue's. The same rules hold. */
  resume?(context: RunContext & { host: Host; signal: AbortSignal }): Promise<void>;
  /** What each prompt's work is held to. One extension at most has this. */
  guard?(task: Task, host: Host): Guard;
  /** `brief` decides where or whether the task runs, so no conversation is prepared ahead. */
  readonly decidesTarget?: boolean;
  /** Hears what a prompt that was allowed to write did, once its work is at rest. May be repeated. */
  observe?(context: RunContext, requestId: string, acts: Act[]): void;
  /**
   * Has its say on a run that would end as done. With an `objection` the agent is told that, and
   * goes on; `objections` counts those so far. May be called again after a crash. Its signal
   * aborts when the run is stopped or called back.
   */
  judge?(
    context: EndContext & { host: Host; signal: AbortSignal; objections: number },
  ): Promise<Judgement>;
  /** Adds to the record of a run that is about to end. May be called again after a crash. */
  conclude?(context: EndContext): Promise<Partial<RunSummary>>;
  /** Called inside the transaction that ends the run, to store what must follow from it. */
  ended?(context: EndContext): void;
}

export interface RunContext {
  run: RunSummary;
  /** The revision that the run uses. */
  task: Task;
}

/** Here `run` already has its end state. */
export interface EndContext extends RunContext {
  answer: string | null;
}

export type Judgement = Partial<Omit<RunSummary, 'state'> & { state: EndState; objection: string }>;

export interface Guard {
  tools: ToolLimit;
  hidden: SecretPlaces;
  /** The run waits for the bridge, instead of going without. */
  needsBridge: boolean;
}

export interface Briefing {
  /** Paragraphs that follow the instruction. */
  sections?: string[];
  /** The folder to work in, instead of the task's workspace. */
  folder?: string;
  /** A conversation that Belfry made earlier, to use instead of a new one. */
  conversationId?: string;
}

/** Ends a run with this outcome, wherever it is thrown. */
export class RunStop extends Error {
  constructor(
    readonly state: EndState,
    readonly reason: Reason,
    readonly detail: Detail | null = null,
  ) {
    super(`${state}: ${reason}`);
  }
}
