import type * as z from 'zod';

/** A kind of deferred work. Its name is stored with each job, so it never changes. */
export interface JobKind<Data> {
  readonly name: string;
  readonly schema: z.ZodType<Data>;
}

export interface NewJob<Data> {
  /** A kind has one job for each key. A second replaces the first, even one that is under way. */
  key: string;
  data: Data;
  /** Jobs in one lane take turns. Unless it is given, a kind is one lane. */
  lane?: string;
  dueAt?: number;
}

export interface Attempt {
  key: string;
  /** From 1. A crash or a throw does not count. */
  number: number;
  /** Aborts when the engine stops. */
  signal: AbortSignal;
}

export interface Verdict {
  /** Without it, the job is done. */
  retryAt?: number | null;
  /** Stores what came of the attempt, in the transaction that ends it. */
  record?(): void;
}

export interface Worker<Data> {
  /** While this is false the job waits, and nothing is done to make it true. */
  isReady?(key: string): boolean;
  /** Called at least once, so it must be safe to repeat. If it throws, it is tried again later. */
  work(data: Data, attempt: Attempt): Promise<Verdict | void> | Verdict | void;
}
