import { text, type Text } from '../../../../shared/text';

export const obstacles = {
  noRemote: (remotes: string[]): Text =>
    remotes.length === 0
      ? text(
          'The repository has no remote to push to. Add one with git remote add.',
          '该仓库没有可推送的远程仓库。请先用 git remote add 添加。',
        )
      : text(
          `It is not clear which of ${remotes.join(', ')} to push to. Give the task a base such as ${remotes[0]}/main, or the branch that it started from an upstream.`,
          `无法确定应推送到 ${remotes.join('、')} 中的哪一个。请为任务设置起点（如 ${remotes[0]}/main），或为其起始分支设置上游。`,
        ),
  noBase: (remote: string): Text =>
    text(
      `${remote} has no branch to merge into. Push your main branch first.`,
      `${remote} 上没有可合并到的分支。请先推送你的主分支。`,
    ),
  taken: (branch: string, remote: string): Text =>
    text(
      `${remote} has a branch ${branch} of its own, which Belfry leaves alone. Choose another name.`,
      `${remote} 上已有分支 ${branch}，Belfry 不会改动它。请换一个名称。`,
    ),
  noChange: text('The branch changes no file.', '该分支没有改动任何文件。'),
  unpushed: (count: number, remote: string): Text =>
    text(
      `The run started from ${count === 1 ? 'a commit' : `${count} commits`} of yours that ${remote} does not have, which a pull request would publish. Push your own work first, or allow it with --with-unpushed.`,
      `这次运行基于你的 ${count} 个尚未推送到 ${remote} 的提交，拉取请求会把它们一并公开。请先推送你自己的工作，或用 --with-unpushed 允许。`,
    ),
  moved: (branch: string, remote: string): Text =>
    text(
      `Someone has added to ${branch} on ${remote}, and Belfry never forces a push. The new work is on your local ${branch}: merge the two, and push.`,
      `${remote} 上的 ${branch} 已有他人的新提交，而 Belfry 从不强制推送。新的改动在你本地的 ${branch} 分支上，请合并后再推送。`,
    ),
  closed: text(
    'The pull request has been merged or closed, so nothing more was pushed. The new work is on your local branch, and its review can open another request.',
    '该拉取请求已被合并或关闭，因此没有继续推送。新的改动在你的本地分支上，可在审阅中另开一个请求。',
  ),
  failed: (detail: string): Text =>
    text(
      `The push or the request failed. Belfry asks for no password, so git must be able to log in by itself.\n${detail}`,
      `推送或创建请求失败。Belfry 不会询问密码，git 必须能够自行登录。\n${detail}`,
    ),
};
