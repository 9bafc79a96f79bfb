import { text } from '../text';

export const worktreeProblems = {
  needsWorktree: text('This works only with a worktree.', '此选项须与工作树一起使用。'),
  fetchWhereWritten: text(
    'Belfry does not fetch where the agent can write. Make the task read-only, or give it a worktree.',
    'Belfry 不会在智能体可写入的仓库中获取更新。请将任务设为只读，或使用工作树。',
  ),
  notARef: text('Give one name, such as origin/main.', '请填写一个名称，例如 origin/main。'),
  notInside: text(
    'Give a path inside the repository, such as .env.',
    '请填写仓库内的路径，例如 .env。',
  ),
};
