import { proposalActions } from '../../../shared/messages/proposals';
import type { Proposal } from '../../../shared/proposal';
import { call } from '../connection';
import { say, words } from '../language';
import { command, show } from '../program';
import { details } from '../table';
import { contentRows } from '../views/tasks';
import { localTime } from '../views/time';

export function addProposalCommands(): void {
  const proposals = command({
    usage: 'proposals',
    about: ['list, accept or reject what agents asked for', '列出、接受或拒绝智能体的提议'],
    examples: ['proposals', 'proposals accept PROPOSAL'],
  });

  command(
    { usage: 'list', about: ['show them in full', '完整显示所有提议'], isDefault: true },
    proposals,
  ).action(async () =>
    show((await call('overview', {})).proposals, async (all) => {
      const shown: string[] = [];
      for (const proposal of all) shown.push(await proposalWords(proposal));
      return shown.join('\n\n') || words('No proposals.', '没有提议。');
    }),
  );

  command(
    { usage: 'accept <proposal>', about: ['do what was asked', '执行该提议'] },
    proposals,
  ).action(async (id: string) =>
    show(await call('proposals.accept', { id }), () => words('Accepted.', '已接受。')),
  );

  command({ usage: 'reject <proposal>', about: ['turn it down', '拒绝该提议'] }, proposals).action(
    async (id: string) =>
      show(await call('proposals.reject', { id }), () => words('Rejected.', '已拒绝。')),
  );
}

async function proposalWords(proposal: Proposal): Promise<string> {
  const { id, action, taskId, taskName, content, conversationId, proposedAt } = proposal;
  const facts = await details([
    [words('Proposal', '提议'), id],
    [words('Asks', '请求'), `${say(proposalActions[action](taskName))} (${taskId})`],
    [words('From', '来自'), conversationId ?? words('An unknown caller', '无法识别的调用方')],
    [words('At', '时间'), localTime(proposedAt)],
    ...(content ? await contentRows(content) : []),
  ]);
  // The bar keeps an instruction from passing for another proposal's facts.
  const written = content?.prompt ?? proposal.input;
  return written ? `${facts}\n${written.replace(/^/gm, '  | ')}` : facts;
}
