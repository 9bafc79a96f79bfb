import type { Proposal } from '../proposal';
import { text, type Text } from '../text';

export const proposalActions: Record<Proposal['action'], (name: string) => Text> = {
  create: (name) => text(`Create "${name}"`, `创建“${name}”`),
  update: (name) => text(`Change "${name}"`, `修改“${name}”`),
  pause: (name) => text(`Pause "${name}"`, `暂停“${name}”`),
  resume: (name) => text(`Resume "${name}"`, `恢复“${name}”`),
  run: (name) => text(`Run "${name}" now`, `立即运行“${name}”`),
  remove: (name) => text(`Delete "${name}" and its records`, `删除“${name}”及其运行记录`),
};

export const proposalMessages = {
  askedTitle: text('An agent asks for your consent', '智能体请求你的确认'),
  inConversation: (title: string | null, permission: Text | null): Text =>
    text(
      `In ${title ? `“${title}”` : 'its conversation'} (${permission?.en ?? "with that conversation's permission"})`,
      `发到${title ? `“${title}”` : '原对话'}（${permission?.zh ?? '沿用该对话的权限'}）`,
    ),
  createdTitle: (name: string): Text =>
    text(`An agent scheduled "${name}"`, `智能体安排了“${name}”`),
  created: (rule: Text, zone: string): Text =>
    text(
      `${rule.en} (${zone}). It cannot change any file.`,
      `${rule.zh}（${zone}）。该任务不能修改任何文件。`,
    ),
  gone: text(
    'There is no such proposal. It may have been answered, or replaced by a newer one.',
    '没有这条提议。它可能已被处理，或已被新的提议取代。',
  ),
  stale: text(
    'The task has changed since the agent asked. Reject this proposal, and have the agent ask again.',
    '智能体提出请求后，任务已有改动。请拒绝此提议，再让智能体重新提出。',
  ),
  tooMany: (limit: number): Text =>
    text(
      `${limit} proposals already wait for the user, who must answer some in Belfry first.`,
      `已有 ${limit} 条提议等待确认，请先在 Belfry 中处理。`,
    ),
};
