// Stopping a run's work. In DSH each stop wakes whoever waited for that work, so it takes rounds.
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../../shared/time';
import { onRefusal, type HaltOptions, type Host, type PromptTrace } from '../host';
import type { Dialect } from './dialect';
import type { Tracing } from './log/trace';
import { ignore } from './sharing';
import type { Subagent } from './subagents';
import { hasBranched, isWorking, openJobs } from './tree';

/** A run's work as the logs have it now. */
export interface Tree {
  sessionId: string;
  root: Tracing;
  subagents: Subagent[];
}

/** What the follower knows, which changes from round to round. */
interface Lookout {
  look(): Tree;
  waitingFor(): PromptTrace['waitingFor'];
  /** Ends what the logs have open and the host does not run. */
  dropTheDead(): Promise<unknown>;
}

const ROUND_MS = 50;
const PATIENCE_MS = 10 * SECOND;

const anyRefusal = onRefusal('', ignore);

/** True once all is at rest, and false if some of it could not be stopped. */
export async function halt(
  { host, dialect }: { host: Host; dialect: Dialect },
  { evenShared, ownsConversation }: HaltOptions,
  lookout: Lookout,
): Promise<boolean> {
  const first = lookout.look();
  const isAlone = ownsConversation && !first.root.hasCompany && hasBranched(first.root);
  const unarchive =
    !(await fence(host, first)) && isAlone && (await haltByArchiving(dialect, first.sessionId));

  const giveUpAt = performance.now() + PATIENCE_MS;
  let rested = false;
  for (let round = 1; !rested && performance.now() < giveUpAt; round++) {
    const unstoppable = await haltRound(host, dialect, lookout.look(), evenShared);
    await sleep(Math.min(ROUND_MS * round, SECOND), null, { signal: host.gone }).catch(ignore);
    host.gone.throwIfAborted();
    if (round > 2) await lookout.dropTheDead();
    const { root, subagents } = lookout.look();
    const waitingFor = lookout.waitingFor();
    rested = waitingFor === null && root.slots.length === 0;
    const isStuck = unstoppable.length > 0 && waitingFor?.endsWith('job') === true;
    const isLeftToUser = root.turn === 'ours' && root.trace.shared && !evenShared;
    if (isStuck || (isLeftToUser && !subagents.some(isWorking))) break;
  }
  if (unarchive) await unarchive();
  return rested;
}

/** A reminder whose call has no result in the log is known by its title and its conversation. */
export async function unschedule(host: Host, { sessionId, root, subagents }: Tree): Promise<void> {
  const made = [root, ...subagents.map(({ story }) => story)].flatMap(
    ({ work }) => work.use.reminders,
  );
  if (made.length === 0) return;
  const sessions = [sessionId, ...subagents.map(({ id }) => id)];
  for (const reminder of await host.reminders()) {
    const isHere = sessions.includes(reminder.conversationId ?? sessionId);
    if (
      made.some(({ id, title }) => (id ? id === reminder.id : isHere && title === reminder.title))
    )
      await host.deleteReminder(reminder);
  }
}

/** Has the bridge refuse every further step of the run. False without one. */
async function fence(host: Host, { sessionId, root, subagents }: Tree): Promise<boolean> {
  const { goal, jobs } = root.work;
  const ids = [...subagents.map(({ id }) => id), ...Object.keys(jobs), ...(goal ? [goal.id] : [])];
  const input = { sessionId, ids, inTurn: root.turn === 'ours' && !root.trace.shared };
  return (await host.askBridge('fence', input).catch(anyRefusal)) ?? false;
}

/** Stops all that is known to be at work. Gives the jobs that this host has no way to stop. */
async function haltRound(
  host: Host,
  dialect: Dialect,
  { sessionId, root, subagents }: Tree,
  evenShared: boolean,
): Promise<string[]> {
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
async function haltByArchiving(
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
