import { text } from '../../shared/text';

export const hookRowWords = {
  hook: text('Hook', '钩子'),
  about: text(
    'An address and a token with which a script, GitHub or Gitea can start this task, and do nothing else.',
    '脚本、GitHub 或 Gitea 可以凭一个地址和令牌启动这个任务，但不能做任何其他事。',
  ),
  afterCreating: text(
    'Once the task is created, you can make a hook for it here.',
    '创建任务后，可以在这里为它生成钩子。',
  ),
  make: text('Make a hook', '生成钩子'),
  show: text('Show the token', '显示令牌'),
  copyAddress: text('Copy the address', '复制地址'),
  copyToken: text('Copy the token', '复制令牌'),
  eventsHint: text(
    "Only these of GitHub's or Gitea's events, such as push or workflow_run.failure. Saved as you leave the field.",
    '只接受 GitHub 或 Gitea 的这些事件，例如 push 或 workflow_run.failure。离开输入框时即保存。',
  ),
  renewal: {
    title: text('Renew the token?', '更换令牌？'),
    body: text(
      'The old one stops working at once. The address stays.',
      '旧令牌会立即失效，地址不变。',
    ),
    action: text('Renew the token', '更换令牌'),
  },
  removal: {
    title: text('Remove the hook?', '移除钩子？'),
    body: text('Whatever calls it is refused from now on.', '此后对它的所有调用都会被拒绝。'),
    action: text('Remove the hook', '移除钩子'),
  },
};
