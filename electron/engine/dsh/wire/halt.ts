// Stopping a run's work. In DSH each stop wakes whoever waited for that work, so it takes rounds.
import { onRefusal, type Host } from '../host';
import type { Dialect } from './dialect';
import type { Tracing } from './log/trace';
import { ignore } from './sharing';
import type { Subagent } from './subagents';
import { isWorking, openJobs } from './tree';

export interface HaltTarget {
  sessionId: string;
  root: Tracing;
  subagents: Subagent[];
  /** The user asked for this stop, so a turn that they have joined is stopped too. */
  evenShared: boolean;
}

const anyRefusal = onRefusal('', ignore);

/** Has the bridge refuse every further step of the run. False without one. */
export async function fence(
  host: Host,
  { sessionId, root, subagents }: HaltTarget,
): Promise<boolean> {
  const { goal, jobs } = root.work;
  const ids = [...subagents.map(({ id }) => id), ...Object.keys(jobs), ...(goal ? [goal.id] : [])];
  const input = { sessionId, ids, inTurn: root.turn === 'ours' && !root.trace.shared };
  return (await host.askBridge('fence', input).catch(anyRefusal)) ?? false;
}

/** Stops all that is known to be at work. Gives the jobs that this host has no way to stop. */
export async function haltRound(
  host: Host,
  dialect: Dialect,
  target: HaltTarget,
): Promise<string[]> {
  const { sessionId, root, subagents, evenShared } = target;
  if (root.work.goal?.phase === 'active')
    await dialect.runCommand(sessionId, '/goal clear').catch(anyRefusal);
  const kill = async (jobId: string): Promise<string[]> => {
    const killed =
      (await dialect.stopJob(sessionId, jobId).catch(anyRefusal)) ||
      (await host.askBridge('killJob', { sessionId, jobId }).catch(anyRefusal));
    return killed ? [] : [jobId];
  };
  const mayCancel = root.turn === 'ours' && (evenShared || !root.trace.shared);
  const inBackground = openJobs(root).filter((id) => root.work.jobs[id]?.mode !== 'foreground');
  const notices = root.slots.filter(({ id }) => id !== root.trace.itemId);
  const [left] = await Promise.all([
    Promise.all(inBackground.map(kill)),
    mayCancel && host.cancelTurn(sessionId),
    ...subagents
      .filter(isWorking)
      .map(({ id, parentId }) => dialect.interrupt(parentId, id).catch(anyRefusal)),
    // Or the next prompt, from anyone, would have the agent take the work up again.
    ...notices.map(({ id }) => host.withdraw(sessionId, id).catch(anyRefusal)),
  ]);
  return left.flat();
}

/**
 * From 0.2 on, archiving stops a whole conversation with no further request. It is only for one in
 * which all work is the run's. Gives the way back, or null if this host has none.
 */
export async function haltByArchiving(
  dialect: Dialect,
  sessionId: string,
): Promise<(() => Promise<unknown>) | null> {
  const unarchive = (): Promise<unknown> =>
    dialect.call('workspace/unarchiveSession', { sessionId });
  if (
    !(await unarchive().then(
      () => true,
      onRefusal('', () => false),
    ))
  )
    return null;
  await dialect
    .call('workspace/archiveSession', { sessionId, stopActivity: true })
    .catch(anyRefusal);
  return unarchive;
}
