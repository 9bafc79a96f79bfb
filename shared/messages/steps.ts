import type { Step } from '../step';
import { text, verbatim, type Text } from '../text';

const KINDS: Record<Exclude<Step['kind'], 'call' | 'result'>, Text> = {
  text: text('Said', '说'),
  start: text('Subagent started', '子智能体开始'),
  end: text('Subagent ended', '子智能体结束'),
  compaction: text('Conversation compacted', '对话已压缩'),
  told: text('Belfry told the agent', 'Belfry 告知智能体'),
  steer: text('You steered', '你的引导'),
  unheard: text('The run ended before the agent read this', '智能体尚未读到，运行就已结束'),
};

export const stepLabel = ({ kind, tool }: Step): Text => {
  if (kind === 'call') return verbatim(tool ?? '');
  return kind === 'result' ? text(`Result of ${tool}`, `${tool} 的结果`) : KINDS[kind];
};

const OUTCOMES: Record<NonNullable<Step['outcome']>, Text | null> = {
  ok: null,
  failed: text('Failed', '失败'),
  denied: text('Denied', '被拒绝'),
  declined: text('Declined', '未回答'),
  stopped: text('Stopped', '已停止'),
};

/** Null where nothing went wrong. */
export const mishapOf = ({ outcome }: Step): Text | null => outcome && OUTCOMES[outcome];

export const stepWords = {
  title: text('Steps', '步骤'),
  none: text('No steps are on record.', '没有步骤记录。'),
  noneYet: text('The first step will show here.', '第一步完成后将显示在这里。'),
  leftOut: (count: number): Text =>
    text(`${count} ${count === 1 ? 'step was' : 'steps were'} not kept`, `有 ${count} 步未保留`),
  onItsWay: text('The agent reads this before its next step', '智能体将在下一步之前读到'),
  cannotSteer: text(
    'Only a run whose agent is at work can be steered. One that has ended takes a reply.',
    '只能引导智能体正在工作的运行。已结束的运行可以回复。',
  ),
  tooManySteers: text(
    'The agent has yet to read what you told it before.',
    '智能体还没有读到你之前发送的内容。',
  ),
};
