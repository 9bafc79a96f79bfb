import type { Diff } from '../../shared/commands/reviews';
import type { Review } from '../../shared/review';
import { text, type Text } from '../../shared/text';

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export const words = {
  title: text('Changes in its worktree', '工作树中的改动'),
  states: {
    working: text('In progress', '进行中'),
    unchanged: text('No changes', '没有改动'),
    pending: text('To review', '待审阅'),
    accepted: text('Accepted', '已接受'),
    branched: text('On a branch', '已建分支'),
    kept: text('Kept', '已保留'),
    discarded: text('Discarded', '已丢弃'),
  } satisfies Record<Review['state'], Text>,
  files: (count: number): Text => text(counted(count, 'file'), `${count} 个文件`),
  from: (base: string): Text => text(`from ${base}`, `基于 ${base}`),
  onDisk: (size: string): Text => text(`${size} on disk`, `占用 ${size}`),
  applies: text('Merges into your files as they are now', '可以合并到你当前的文件中'),
  conflicts: text('Conflicts with your files as they are now', '与你当前的文件存在冲突'),
  unreadable: text(
    'Your repository cannot be read. Has it been moved?',
    '无法读取你的仓库，它是否已被移动？',
  ),
  conflictAdvice: text(
    'Accept would change nothing. Make a branch, and merge that.',
    '“接受”不会做任何改动。请创建分支后自行合并。',
  ),
  onBranch: text('On the branch', '所在分支'),
  otherBranches: text('Commits that conflict with the rest are on', '与其余改动冲突的提交位于'),
  replying: text('The agent is at work on this copy', '智能体正在这份副本中工作'),
  superseded: text('This includes the work of a later run', '其中包含后续运行的改动'),
  show: text('Show', '查看'),
  viewRequest: text('View', '查看'),
  confirmRequest: text('Open the form', '打开表单'),
  refresh: text('Read the changes again', '重新读取改动'),
  copyFolder: text("Copy the folder's path", '复制文件夹路径'),
  showFolder: text('Show folder', '打开文件夹'),
};

export const decisionWords = {
  accept: text('Accept', '接受'),
  accepted: text('The changes were merged into your files.', '改动已合并到你的文件中。'),
  branch: text('Make a branch', '创建分支'),
  request: text('Open a pull request', '创建拉取请求'),
  update: text('Update the pull request', '更新拉取请求'),
  ask: text('Ask for changes', '要求修改'),
  keep: text('Keep', '保留'),
  kept: text('Kept. You will find it under Reviews.', '已保留，可在“审阅”中找到。'),
  discard: text('Discard', '丢弃'),
  discardTitle: text('Discard these changes?', '丢弃这些改动？'),
  discardBody: text(
    'The worktree is deleted with all that is in it. Your own files and branches are not touched.',
    '工作树及其中的全部内容将被删除，你自己的文件和分支不受影响。',
  ),
  branchAbout: text(
    "The agent's commits, and anything uncommitted, go on a branch of your repository. Your checkout stays as it is.",
    '智能体的提交和未提交的改动会放到你仓库的一个分支上，当前工作目录保持不变。',
  ),
  requestAbout: text(
    "The changes are pushed as a branch, and the answer becomes the request's text. Without a login in gh or glab, you confirm it in your browser.",
    '改动将作为分支推送，回答会成为请求的正文。若 gh 或 glab 未登录，需要你在浏览器中确认。',
  ),
  name: text('Branch name', '分支名称'),
  automatic: text("After the task's name", '默认按任务名称生成'),
  withUncommitted: text('Include my uncommitted work', '包含我未提交的改动'),
  buildsOn: (paths: string): Text =>
    text(`The change builds on it in ${paths}.`, `这次改动在 ${paths} 中依赖这些内容。`),
  withUnpushed: text('Publish my unpushed commits too', '同时公开我尚未推送的提交'),
};

export const changeWords = {
  commits: (count: number): Text => text(counted(count, 'commit'), `${count} 个提交`),
  apart: text('conflicts with the rest', '与其余改动冲突'),
  kinds: {
    added: text('Added', '新增'),
    modified: text('Modified', '修改'),
    deleted: text('Deleted', '删除'),
    renamed: text('Renamed', '重命名'),
  } satisfies Record<Diff['files'][number]['change'], Text>,
  conflict: text('Conflict', '冲突'),
  binary: text('binary', '二进制'),
  more: (count: number): Text => text(`Show more (${count} left)`, `显示更多（还有 ${count} 个）`),
  truncated: text(
    'The diff is too long to show whole, but all of it would land. Look at the folder first.',
    '差异过长，无法完整显示，但全部改动都会生效。请先查看文件夹。',
  ),
};

export const listWords = {
  none: text('Nothing to review', '没有待审阅的改动'),
  noneAdvice: text(
    'What a task changes in a worktree stays here until you accept or discard it.',
    '任务在工作树中做出的改动会保留在这里，直到你接受或丢弃。',
  ),
  disk: text('Disk space for worktrees', '工作树占用的磁盘空间'),
  used: (used: string, cap: string): Text => text(`${used} of ${cap}`, `${used} / ${cap}`),
  full: text(
    'Worktrees have reached their limit, so no new one is made. Belfry deletes no unreviewed work: decide on some, or raise the limit.',
    '工作树已达到空间上限，不会再新建。Belfry 不会删除未审阅的改动，请处理一部分，或提高上限。',
  ),
};
