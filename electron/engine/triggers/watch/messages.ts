import { text, type Text } from '../../../../shared/text';

export const watchWords = {
  troubleTitle: (name: string): Text =>
    text(`"${name}" may not notice its events`, `“${name}”可能察觉不到事件`),
  cannotWatch: (why: string): Text =>
    text(
      `Its workspace cannot be watched, so Belfry looks again every minute: ${why}`,
      `无法监视其工作区，Belfry 会每分钟重新查看一次：${why}`,
    ),
  cannotFetch: (ref: string, why: string): Text =>
    text(
      `${ref} cannot be fetched. Belfry keeps trying, and loses no commit: ${why}`,
      `无法拉取 ${ref}。Belfry 会继续尝试，不会漏掉提交：${why}`,
    ),
  noRepository: (why: string): Text =>
    text(`Git cannot read the workspace: ${why}`, `Git 无法读取该工作区：${why}`),
  noRef: (ref: string): Text =>
    text(
      `The repository has no branch or tag named ${ref}.`,
      `仓库中没有名为 ${ref} 的分支或标签。`,
    ),
  loopTitle: (name: string): Text =>
    text(`"${name}" seems to be starting itself`, `“${name}”似乎在触发自己`),
  loop: text(
    'Run after run, what it watches has changed while its own commands were at work. The latest changes wait, and go to the run that the next change starts. Have it write outside what it watches.',
    '连续几次运行中，它监视的内容都在它自己的命令执行期间发生了变化。最新的变化会先保留，交给下一次变化所触发的运行。请让它写到监视范围之外。',
  ),
};

export const inputWords = {
  added: text('added', '新增'),
  changed: text('changed', '修改'),
  files: text('Files in the workspace:', '工作区中的文件：'),
  probablyOwn: text(
    'Also changed earlier, probably by a run of this task:',
    '以下文件早先也有变化，很可能出自本任务的运行：',
  ),
  moved: (ref: string, range: string): Text =>
    text(`${ref} has moved: ${range}`, `${ref} 已移动：${range}`),
  rewritten: text(
    'It was forced or switched: the old commit is not in the history of the new one.',
    '这是一次强制更新或切换：旧提交不在新提交的历史中。',
  ),
  commits: (count: number, listed: number): Text =>
    count > listed
      ? text(
          `The newest ${listed} of ${count} new commits:`,
          `${count} 个新提交中最新的 ${listed} 个：`,
        )
      : text(`New commits: ${count}`, `新提交：${count} 个`),
};
