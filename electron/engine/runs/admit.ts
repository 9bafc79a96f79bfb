// Whether a run may go now, and if not, what it waits for.
import { sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { followsOn, type RunSummary, type WaitReason } from '../../../shared/run';
import { isPaused, workspaceOf, type Task } from '../../../shared/task';
import { toIso } from '../../../shared/time';
import { isOnHold, type Cursors } from '../store/cursors';
import type { Stores } from '../store/stores';
import { deferralOf } from './deferral';
import type { OpenRun } from './open-run';
import type { OpenRuns } from './open-runs';

export interface AdmissionParts extends Pick<Stores, 'tasks' | 'settings' | 'ledger'> {
  cursors: Cursors;
  openRuns: Pick<OpenRuns, 'ofTask'>;
}

/** An unfinished run of the task that has just come due again. */
export interface Predecessor {
  /** It was sent, and Belfry has yet to hear from DSH whether it still runs. */
  unheardOf: boolean;
  /** It waits for a later time by design. */
  deferred: boolean;
}

/** Whether a new run is skipped because of those before it. If not, it queues behind them. */
export function overlaps(policy: Task['overlap'], byUser: boolean, open: Predecessor[]): boolean {
  if (byUser && policy === 'queue') return false;
  const [first, ...more] = open.filter(({ deferred }) => !(byUser && deferred));
  if (!first) return false;
  return more.length > 0 || (policy === 'skip' && !first.unheardOf);
}

export interface Wait {
  reason: WaitReason;
  /** Null: until something changes. */
  until: number | null;
}

export interface Situation {
  /** A prompt of it may be with DSH. */
  sent: boolean;
  needsHost: boolean;
  hostUp: boolean;
  paused: boolean;
  deferral: Wait | null;
  taskBusy: boolean;
  conversationBusy: boolean;
  /** Another run is writing where this one would. */
  folderBusy: boolean;
  freeSlots: number;
}

/** Null if a waiting run may go now. Otherwise the reason that the user would give first. */
export function admit(situation: Situation): Wait | null {
  const {
    sent,
    needsHost,
    hostUp,
    paused,
    deferral,
    taskBusy,
    conversationBusy,
    folderBusy,
    freeSlots,
  } = situation;
  const wait = (reason: WaitReason): Wait => ({ reason, until: null });

  if (sent) return hostUp ? null : wait('host-unreachable');
  if (paused) return wait('paused');
  if (deferral) return deferral;
  if (!needsHost) return null;
  if (!hostUp) return wait('host-unreachable');
  if (taskBusy || freeSlots <= 0) return wait('queue');
  if (folderBusy) return wait('folder-busy');
  return conversationBusy ? wait('conversation-busy') : null;
}

/** What one pass of admission knows of all runs. */
interface Scene {
  now: number;
  hostUp: boolean;
  working: ReadonlySet<OpenRun>;
  /** Those that hold their folder, at work or not. */
  begun: OpenRun[];
  outageWaits: ReadonlyMap<OpenRun, Wait>;
}

export function situationOf(parts: AdmissionParts, open: OpenRun, scene: Scene): Situation {
  const { task, sent, unseen } = open;
  const { now, hostUp, begun, outageWaits } = scene;
  const working = [...scene.working];
  const [conversation, folder] = [conversationOf(open), writesIn(open)];
  // One that waits for the user takes nothing from DSH, and must not hold up the rest.
  const slotsInUse = working.filter((other) => other.run.state !== 'needs-you').length;
  const writers = folder === null ? [] : open.holdsFolder ? working : [...working, ...begun];
  return {
    sent,
    needsHost: task.target.kind !== 'notification',
    hostUp,
    paused: isHeldByPause(parts, open, now),
    deferral: outageWaits.get(open) ?? (unseen ? standingDeferral(parts, open, now) : null),
    taskBusy: parts.openRuns.ofTask(task.id).some((other) => other.activity !== null),
    conversationBusy:
      conversation !== null && working.some((other) => conversationOf(other) === conversation),
    folderBusy: writers.some((other) => sharesFolder(folder, writesIn(other))),
    freeSlots: parts.settings.current.maxConcurrentRuns - slotsInUse,
  };
}

const deferrals = new WeakMap<OpenRun, { basis: unknown[]; at: number; wait: Wait }>();

/** Every pass asks of every waiting run, so a plan is kept until it passes or its basis changes. */
function standingDeferral(parts: AdmissionParts, open: OpenRun, now: number): Wait | null {
  const { run, task, progress } = open;
  const { byUser } = progress;
  if (task.timing.mode === 'on-time') return deferralOf(parts, { run, task, byUser }, now);
  const latest = parts.tasks.get(task.id);
  const cursor = latest && parts.cursors.of(latest, now);
  const basis = [task, parts.settings.current, cursor, run.dueAt, byUser];
  const known = deferrals.get(open);
  const holds = known && known.at <= now && now < (known.wait.until ?? now);
  if (holds && known.basis.every((part, index) => part === basis[index])) return known.wait;
  const wait = deferralOf(parts, { run, task, byUser }, now);
  if (wait) deferrals.set(open, { basis, at: now, wait });
  return wait;
}

const conversationOf = ({ run, task }: OpenRun): string | null =>
  task.target.kind === 'existing' ? task.target.conversationId : run.conversationId;

/** Until DSH has said where its conversation really works, its task's word is taken. */
function writesIn({ task, progress }: OpenRun): string | null {
  const writes = task.permission !== 'read-only' && !task.worktree;
  return progress.writesIn ?? (writes ? workspaceOf(task.target) : null);
}

export function sharesFolder(a: string | null, b: string | null): boolean {
  const holds = (outer: string, inner: string): boolean =>
    (inner + sep).startsWith(outer.endsWith(sep) ? outer : outer + sep);
  return a !== null && b !== null && (holds(a, b) || holds(b, a));
}

/** The newer revision of its task that a run should take up, if there is one. */
export function editFor({ tasks }: AdmissionParts, open: OpenRun): Task | null {
  const { run, task } = open;
  const latest = tasks.get(task.id);
  if (!open.isParked || !latest || latest.revision === task.revision) return null;
  // A run that has a conversation cannot follow the task somewhere else.
  const place = ({ target, preset, worktree }: Task): unknown[] => [target, preset, worktree];
  const isTied = followsOn(run) || !open.unseen;
  return isTied && !isDeepStrictEqual(place(task), place(latest)) ? null : latest;
}

/** Whether its task has ended under it. What the user has asked for since still runs. */
export function hasOutlivedTask(
  { tasks, cursors }: AdmissionParts,
  open: OpenRun,
  now: number,
): boolean {
  const task = tasks.get(open.task.id);
  const doneAt = task ? cursors.of(task, now).doneAt : null;
  if (doneAt === null || !open.isParked || followsOn(open.run)) return false;
  return !open.progress.byUser || open.run.claimedAt < doneAt;
}

/** Whether it stands for the time of a one-time task, and the task has been given another. */
export function wasMoved({ run, task, unseen }: OpenRun, latest: Task | undefined): boolean {
  if (!latest || !unseen || run.trigger !== 'schedule' || task.rule.kind !== 'once') return false;
  return latest.rule.kind !== 'once' || latest.rule.at !== task.rule.at;
}

/** Whether a pause, of its task or of all tasks, holds the run back. */
export function isHeldByPause(parts: AdmissionParts, open: OpenRun, now: number): boolean {
  const { tasks, cursors, settings } = parts;
  if (!open.isParked || open.progress.byUser) return false;
  const task = tasks.get(open.task.id);
  return (
    isPaused(settings.current.pausedUntil, now) ||
    (task !== undefined && isOnHold(task, cursors.of(task, now), now))
  );
}

/** What must change in the record to show this wait. Null if it shows already. */
export function showWait(run: RunSummary, { reason, until }: Wait): Partial<RunSummary> | null {
  const notDueYet = reason === 'retry' || reason === 'snoozed';
  // The first cause of lateness stands, unless the run then waits on purpose.
  const causeStands = run.sentAt || notDueYet || (run.lateReason && until === null);
  const change: Partial<RunSummary> = {
    state: 'waiting',
    reason,
    waitingUntil: until === null ? null : toIso(until),
    lateReason: causeStands ? run.lateReason : reason,
  };
  const shown =
    run.state === change.state &&
    run.reason === change.reason &&
    run.waitingUntil === change.waitingUntil &&
    run.lateReason === change.lateReason;
  return shown ? null : { ...change, requests: [] };
}
