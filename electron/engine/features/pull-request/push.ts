import { Refusal } from '../../../../shared/refusal';
import type { Destination } from './destination';
import { linkIn, usualLink, type Link } from './link';
import { obstacles } from './messages';
import { git, gitLines, ProgramFailure, type Run } from './programs';

/** A branch of the user's repository that holds a run's work. */
export interface Work {
  name: string;
  commit: string;
  /** The commit that the run started from. */
  start: string;
}

/** Throws a refusal unless a first push would publish the run's work alone, under a name of its own. */
export async function checkFirstPush(
  run: Run,
  { name, commit, start }: Work,
  { pushTo, mergeInto, base, defaultBranch, baseTip, branchTip }: Destination,
  withUnpushed: boolean,
): Promise<void> {
  // A push that a kill kept from being recorded has left one of these there.
  const own = await gitLines(run, 'rev-list', `${start}..${commit}`);
  const isTaken = branchTip !== null && !own.includes(branchTip);
  if (name === base || name === defaultBranch || isTaken)
    throw new Refusal('conflict', obstacles.taken(name, pushTo.name), 'name');
  if ((await git(run, 'diff-tree', '--quiet', '-r', start, commit)).ok)
    throw new Refusal('conflict', obstacles.noChange);
  if (withUnpushed || branchTip !== null) return;

  const published = [baseTip, `--remotes=${mergeInto.name}`, `--remotes=${pushTo.name}`];
  const [count] = await gitLines(
    run,
    'rev-list',
    '--count',
    '--ignore-missing',
    start,
    '--not',
    ...published,
  );
  if (Number(count) > 0)
    throw new Refusal('conflict', obstacles.unpushed(Number(count), pushTo.name), 'withUnpushed');
}

/** Pushes that one commit to that one branch, whatever the user's settings would add. Never by force. */
export async function push(
  run: Run,
  { name, commit }: Work,
  { pushTo, branchTip }: Destination,
): Promise<Link | null> {
  if (branchTip === commit) return pushTo.address && usualLink(pushTo.address, name);
  const only = ['--no-follow-tags', '--recurse-submodules=no', '--no-signed', '--porcelain'];
  const { ok, output, remarks } = await git(
    run,
    'push',
    ...only,
    '--',
    pushTo.name,
    `${commit}:refs/heads/${name}`,
  );
  if (ok) return linkIn(remarks);

  const verdict = /^!\t.*\t(.*)/m.exec(output)?.[1];
  if (verdict === undefined) throw new ProgramFailure(remarks);
  if (verdict.startsWith('[rejected]'))
    throw new Refusal('conflict', obstacles.moved(name, pushTo.name));
  const reasons = [verdict, ...(remarks.match(/^remote: *\S.*/gm) ?? [])];
  throw new ProgramFailure(reasons.map((line) => line.trim()).join('\n'));
}
