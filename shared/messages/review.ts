import type { RunSummary } from '../run';
import { text, type Text } from '../text';
import { landingLabel } from './landing';

export const leftOutWarning = (paths: string[]): Text =>
  text(
    `Not in the patch, and deleted with the worktree unless you keep it: ${paths.join(', ')}`,
    `以下内容不在补丁中，除非保留工作树，否则会随之删除：${paths.join('、')}`,
  );

const changesWait = (files: number): Text =>
  files === 0
    ? text('Changes to review', '有改动待审阅')
    : text(
        `Changes to review in ${files} ${files === 1 ? 'file' : 'files'}`,
        `${files} 个文件的改动待审阅`,
      );

/** What has become of a run's changes, where that is news. */
export function newsOfChanges({
  review,
  landing,
}: Pick<RunSummary, 'review' | 'landing'>): Text | null {
  if (review?.state === 'pending') return changesWait(review.files);
  return review?.state === 'branched' && landing ? landingLabel(landing) : null;
}
