import type { Diff } from '../../../shared/commands/reviews';
import { leftOutWarning } from '../../../shared/messages/review';
import { Refusal } from '../../../shared/refusal';
import { call } from '../connection';
import { words } from '../language';
import { problems } from '../messages';
import { command, option, show } from '../program';
import { table } from '../table';
import { runDetails } from '../views/runs';
import { addPullRequestCommand } from './pull-request';

export function addReviewCommands(): void {
  const review = command({
    usage: 'review',
    about: [
      'look at what a run changed in its worktree, and decide',
      '查看运行在工作树中的改动并作出决定',
    ],
    examples: ['review diff RUN', 'review accept RUN PATCH_HASH'],
  });

  command(
    { usage: 'diff <run>', about: ['show the changes and their hash', '显示改动及其哈希'] },
    review,
  ).action(async (id: string) =>
    show(await call('review.diff', { id }), (diff) => diffWords(id, diff)),
  );

  command(
    {
      usage: 'accept <run> <hash>',
      about: ['apply exactly that patch, or nothing', '完整应用该补丁，否则不作任何改动'],
    },
    review,
  ).action(async (id: string, patchHash: string) =>
    show(await call('review.accept', { id, patchHash }), runDetails),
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

async function diffWords(
  id: string,
  { review, files, patch, truncated, leftOut }: Diff,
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
  const cut = words(
    `The patch is longer. All of it is in ${review.path}`,
    `补丁未显示完整，全部改动见 ${review.path}`,
  );
  const accept = `${words('To apply it:', '应用此补丁：')} belfry review accept ${id} ${review.patchHash}`;
  return [patch, truncated && cut, stat, warning, review.patchHash && accept]
    .filter(Boolean)
    .join('\n\n');
}
