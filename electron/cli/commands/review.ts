import { dirname, join } from 'node:path';
import type { Diff } from '../../../shared/commands/reviews';
import { leftOutWarning } from '../../../shared/messages/review';
import { Refusal } from '../../../shared/refusal';
import type { Commit } from '../../../shared/review';
import { call } from '../connection';
import { words } from '../language';
import { problems } from '../messages';
import { command, option, show } from '../program';
import { table } from '../table';
import { runDetails } from '../views/runs';
import { addPullRequestCommand, branchOptions, type BranchFlags } from './pull-request';

export function addReviewCommands(): void {
  const review = command({
    usage: 'review',
    about: [
      'look at what a run changed in its worktree, and decide',
      '查看运行在工作树中的改动并作出决定',
    ],
    examples: ['review diff RUN', 'review accept RUN', 'review branch RUN --name fix'],
  });

  command(
    { usage: 'diff <run>', about: ['show the changes and their hash', '显示改动及其哈希'] },
    review,
  ).action(async (id: string) =>
    show(await call('review.diff', { id }), (diff) => diffWords(id, diff)),
  );

  command(
    {
      usage: 'accept <run> [hash]',
      about: [
        'merge the whole change into your files, or nothing',
        '把全部改动合并到你的文件中，否则不作任何改动',
      ],
    },
    review,
  ).action(async (id: string, patchHash?: string) =>
    show(await call('review.accept', { id, patchHash }), runDetails),
  );

  command(
    {
      usage: 'branch <run>',
      about: ['put the changes on a branch of your repository', '把改动放到你仓库的一个分支上'],
      options: branchOptions(),
    },
    review,
  ).action(async (id: string, flags: BranchFlags) =>
    show(await call('review.branch', { id, ...flags }), runDetails),
  );

  addPullRequestCommand(review);

  command(
    { usage: 'keep <run>', about: ['leave the worktree where it is', '保留工作树'] },
    review,
  ).action(async (id: string) => show(await call('review.keep', { id }), runDetails));

  command(
    {
      usage: 'discard <run>',
      about: ['delete the worktree', '删除工作树'],
      options: [option('--yes', 'confirm', '确认删除')],
    },
    review,
  ).action(async (id: string, { yes }: { yes?: true }) => {
    if (!yes) throw new Refusal('invalid', problems.unconfirmedDiscard);
    await show(await call('review.discard', { id }), runDetails);
  });
}

function commitLine({ hash, subject, branch, apart }: Commit): string {
  const place = apart
    ? words(
        `${branch}: conflicts with the rest, and gets a branch of its own`,
        `${branch}：与其余改动冲突，将单独成为一个分支`,
      )
    : branch;
  return `${hash.slice(0, 7)} ${subject}${place ? ` (${place})` : ''}`;
}

async function diffWords(
  id: string,
  { review, files, patch, truncated, leftOut, applies, conflicts }: Diff,
): Promise<string> {
  if (review.state === 'accepted' || review.state === 'discarded') {
    return words(
      `Its changes were ${review.state}, and its worktree is gone.`,
      `改动已${review.state === 'accepted' ? '接受' : '丢弃'}，工作树已删除。`,
    );
  }
  const { en, zh } = leftOutWarning(leftOut);
  const warning = leftOut.length > 0 && words(en, zh);
  if (files.length === 0) return warning || words('Nothing was changed.', '没有任何改动。');
  const stat = await table(
    words('CHANGE,+,-,FILE', '改动,+,-,文件'),
    files.map((file) => [file.change, file.insertions, file.deletions, file.path]),
  );
  const patchFile = join(dirname(review.path), 'changes.patch');
  const conflict = words(
    `It conflicts with your files as they are now: ${conflicts.join(', ')}`,
    `改动与你当前的文件存在冲突：${conflicts.join('、')}`,
  );
  const cut = words(
    `The patch is longer. All of it is in ${patchFile}`,
    `补丁未显示完整，全部改动见 ${patchFile}`,
  );
  const accept = `${words('To apply it:', '应用此补丁：')} belfry review accept ${id} ${review.patchHash}`;
  return [
    patch,
    truncated && cut,
    review.commits.map(commitLine).join('\n'),
    stat,
    warning,
    applies ? accept : conflict,
  ]
    .filter(Boolean)
    .join('\n\n');
}
