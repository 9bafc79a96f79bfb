// From a branch to a pull request. Each step first looks whether it is done, so all may be repeated.
import type { Landing } from '../../../../shared/landing';
import { Refusal } from '../../../../shared/refusal';
import { destinationOf } from './destination';
import { forgeFor } from './forges';
import { filledIn } from './link';
import { obstacles } from './messages';
import { programsIn } from './programs';
import { checkFirstPush, push, type Work } from './push';
import type { RequestText } from './request-text';

export interface Publication {
  work: Work & { source: string; baseRef: string | null };
  text: RequestText;
  /** What earlier attempts have reached. */
  before: Pick<Landing, 'pushed' | 'url' | 'opened'>;
  /** The user has just asked, so a request that was closed may be followed by another. */
  byUser: boolean;
  withUnpushed: boolean;
  /** Stores a step at once. */
  note: (reached: Partial<Landing>) => void;
}

export async function publish(
  { work, text, before, byUser, withUnpushed, note }: Publication,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<void> {
  const run = programsIn(work.source, env, signal);
  const destination = await destinationOf(run, work.name, work.baseRef);
  const { pushTo, mergeInto, base, branchTip } = destination;
  if (!before.pushed || work.name === base)
    await checkFirstPush(run, work, destination, withUnpushed);

  const [from, into] = [pushTo.address, mergeInto.address];
  const forge = from && into && (await forgeFor(run, { from, into, base, branch: work.name }));
  const requests = (await forge?.requests()) ?? [];
  const standing = requests.find(({ open }) => open);
  const wasDeleted = before.pushed !== null && branchTip === null;
  const wasClosed = !standing && requests.length > 0 && branchTip !== null;
  if (!byUser && (wasDeleted || wasClosed)) throw new Refusal('conflict', obstacles.closed);

  const link = await push(run, work, destination);
  // With nothing to push, the link is only a guess, and what the server said before stands.
  const isNews = link && (branchTip !== work.commit || !before.pushed);
  note({
    pushed: { remote: pushTo.name, commit: work.commit },
    ...(isNews && { ...link, url: link.opened ? link.url : filledIn(link.url, base, text) }),
  });
  if (forge) note({ url: standing?.url ?? (await forge.create(text)), opened: true });
}
