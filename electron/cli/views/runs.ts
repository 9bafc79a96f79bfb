import { landingLabel } from '../../../shared/messages/landing';
import { verificationLabel } from '../../../shared/messages/verification';
import {
  flagOf,
  noteMessages,
  permissionLabel,
  progressOf,
  reasonMessages,
  runNotes,
  stateLabels,
  triggerLabels,
  workLabels,
} from '../../../shared/messages/runs';
import type { Review } from '../../../shared/review';
import type { Run, RunSummary, WorkItem } from '../../../shared/run';
import { detailOf, errorOf } from '../../../shared/run-states';
import { verbatim } from '../../../shared/text';
import { say, words } from '../language';
import { details, shorten, table } from '../table';
import { remark } from '../terminal';
import { requestTexts } from './requests';
import { costLine } from './cost';
import { localTime } from './time';

/** A copy that is packed or removed has no folder to name. */
const reviewLine = ({ state, path, packed, removed }: Review): string =>
  packed || removed ? state : `${state}, ${path}`;

/** The state, with its reason, its attention flag, or what it waits for. */
export function outcome(run: RunSummary): string {
  // Every run begins in the queue, and is behind others only once that is its cause of delay.
  const isNew = run.reason === 'queue' && run.lateReason === null;
  const cause = isNew ? null : (causeOf(run)?.label ?? progressOf(run));
  const times = run.occurrences > 1 ? ` x${run.occurrences}` : '';
  return `${say(stateLabels[run.state])}${times}${cause ? `: ${say(cause)}` : ''}`;
}

export const causeOf = (run: RunSummary): (typeof reasonMessages)['timeout'] | null =>
  run.reason ? reasonMessages[run.reason] : flagOf(run);

export async function runTable(runs: RunSummary[]): Promise<string> {
  if (runs.length === 0) return words('No records.', '没有运行记录。');
  return table(
    words('ID,TASK,DUE,OUTCOME,ANSWER', 'ID,任务,到期,结果,回答'),
    runs.map((run) => [
      run.id,
      shorten(run.taskName),
      localTime(run.dueAt),
      outcome(run),
      run.excerpt && shorten(run.excerpt),
    ]),
  );
}

export async function runDetails(run: Run): Promise<string> {
  const { input, cached, output } = run.tokens;
  const { verification, landing } = run;
  const cause = causeOf(run);
  const detail = detailOf(run);
  const facts = await details([
    ['ID', run.id],
    [words('Task', '任务'), `${run.taskName} (${run.taskId})`],
    [words('Started by', '触发方式'), say(triggerLabels[run.trigger])],
    [words('Input', '输入'), run.input && shorten(run.input)],
    [words('Outcome', '结果'), outcome(run)],
    [words('Detail', '详情'), detail && say(detail)],
    [words('What to do', '建议'), cause && say(cause.advice)],
    [words('Take care', '注意'), run.uncertainEffects ? say(runNotes.uncertainEffects) : null],
    ...run.notes.map((note): [string, string] => [words('Note', '备注'), say(noteMessages[note])]),
    [
      words('Note', '备注'),
      run.estimatedTokens > 0 ? say(runNotes.estimatedTokens(run.estimatedTokens)) : null,
    ],
    [words('Due', '到期'), localTime(run.dueAt)],
    [
      words('Late because', '延迟原因'),
      run.lateReason && say(reasonMessages[run.lateReason].label),
    ],
    [words('Waits until', '等待至'), localTime(run.waitingUntil)],
    [words('Delivered', '已投递'), localTime(run.deliveredAt)],
    [words('Finished', '已结束'), localTime(run.finishedAt)],
    [words('Conversation', '对话'), run.conversationId],
    [words('Model', '模型'), run.model && `${run.model.provider}/${run.model.model}`],
    [words('Permission', '权限'), run.permission && say(permissionLabel(run.permission))],
    [
      'Tokens',
      run.model &&
        words(
          `${input} in, ${cached} cached, ${output} out`,
          `输入 ${input}，缓存 ${cached}，输出 ${output}`,
        ),
    ],
    [words('Cost', '费用'), costLine(run)],
    [
      words('Verify', '验证'),
      verification && `${say(verificationLabel(verification))}: ${verification.command}`,
    ],
    [words('Worktree', '工作树'), run.review && reviewLine(run.review)],
    [words('Branch', '分支'), run.review?.branch ?? null],
    [words('Set apart', '单独的分支'), run.review?.otherBranches.join(', ') || null],
    [words('Landing', '去向'), landing && say(landingLabel(landing))],
    [words('Why', '原因'), landing?.problem ? say(landing.problem) : null],
    [words('Link', '链接'), landing?.url ?? null],
    ...run.sends.map((send): [string, string] => [
      words('Channel', '渠道'),
      `${send.channelName}: ${send.state} ${say(errorOf(send) ?? verbatim(''))}`,
    ]),
  ]);
  const body = run.answer ?? run.excerpt;
  const work = run.work.length > 0 ? [await workTable(run.work)] : [];
  return [facts, ...work, ...(await requestTexts(run)), ...(body ? [body] : [])].join('\n\n');
}

const workTable = (work: WorkItem[]): Promise<string> =>
  table(
    words('WORK,STATE,TOKENS,LABEL', '工作,状态,TOKEN,名称'),
    work.map(({ kind, label, depth, state, tokens }) => [
      '  '.repeat(depth - 1) + say(workLabels.kinds[kind]),
      say(workLabels.states[state]),
      tokens,
      label,
    ]),
  );

/** Tells of a run on standard error, whenever its state or its requests have changed. */
export function progressTeller(): (run: RunSummary) => Promise<void> {
  let told = '';
  return async (run) => {
    const progress = [outcome(run), ...run.requests.map(({ id }) => id)].join();
    if (progress === told) return;
    told = progress;
    const heading = `${localTime(new Date().toISOString())}  ${run.id}  ${outcome(run)}`;
    remark([heading, ...(await requestTexts(run))].join('\n'));
  };
}
