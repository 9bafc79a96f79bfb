import type { Command } from 'commander';
import { call } from '../connection';
import { command, option, show } from '../program';
import { runDetails } from '../views/runs';

export interface BranchFlags {
  name?: string;
  withUncommitted?: true;
}

/** A pull request begins as a branch, so both commands take these. */
export const branchOptions = (): ReturnType<typeof option>[] => [
  option('--name <branch>', "the branch's name", '分支名称'),
  option(
    '--with-uncommitted',
    'include your uncommitted work that the run started from',
    '包含运行开始时你未提交的改动',
  ),
];

export function addPullRequestCommand(review: Command): void {
  command(
    {
      usage: 'pr <run>',
      about: [
        'push the changes as a branch, and open a pull request',
        '把改动作为分支推送，并创建拉取请求',
      ],
      options: [
        ...branchOptions(),
        option(
          '--with-unpushed',
          'also publish your unpushed commits that the run started from',
          '同时公开运行所基于的、你尚未推送的提交',
        ),
      ],
      examples: ['review pr RUN', 'review pr RUN --json | jq -r .landing.url'],
    },
    review,
  ).action(async (id: string, flags: BranchFlags & { withUnpushed?: true }) =>
    show(await call('review.pr', { id, ...flags }), runDetails),
  );
}
