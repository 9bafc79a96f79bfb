// What Belfry says to the agent, and what it looks for in the answer.
import { DateTime } from 'luxon';
import type { RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { zoneOf } from '../store/device-zone';

/** Says what the prompt is, so that it never poses as something the user just typed. */
function opening(run: RunSummary, task: Task): string {
  const due = DateTime.fromISO(run.dueAt, { zone: zoneOf(task) }).toISO({ precision: 'second' });
  return `[Scheduled task ${JSON.stringify(task.name)}, due ${due}, sent by Belfry. Nobody may be watching.]`;
}

const FAILED = 'TASK_FAILED';

const groundRules = (graceSeconds: number): string =>
  `If you cannot do the task, end your answer with a line "${FAILED}: <why>". A background job is stopped ${graceSeconds} seconds after your last answer, so wait for any whose result you need.`;

export const instructionPrompt = (
  run: RunSummary,
  task: Task,
  sections: string[],
  graceSeconds: number,
): string => [opening(run, task), task.prompt, ...sections, groundRules(graceSeconds)].join('\n\n');

export const followUpPrompt = (run: RunSummary, task: Task, words: string): string =>
  `${opening(run, task)}\n\n${words}`;

export const CARRY_ON =
  'Your work on this task was cut short. Carry on from where you stopped, without repeating what is already done, and give the final answer.';
export const CALL_THE_TOOL =
  'Your last message held a tool call written as text, so nothing ran. Make the call properly, carry on, and give the final answer.';

/** What an answer says outside its code, where it may only be quoting. */
const proseOf = (answer: string): string =>
  answer.replace(/^(`{3,}|~{3,})[^]*?^\1|`[^`\n]+`/gm, '');

/** DeepSeek's models sometimes write a call in their own markup, in place of making it. */
export const hasToolMarkup = (answer: string): boolean =>
  /<\/?[\s|｜]+DSML[\s|｜]/.test(proseOf(answer));

const FAILURE_LINE =
  /^[\s>#*_`"'“「[(-]*TASK\\?_FAILED(?![a-z\d])[\s*_`"'”」\])]*(?:[:：—-][\s*_]*(.*)|$)/;

/** The agent's reason, if its first or last line says that it could not do the task. */
export function failureIn(answer: string): string | null {
  const lines = answer.split('\n').filter((line) => !/^\s*(`{3,}\w*)?\s*$/.test(line));
  const [said] = [lines.at(-1), lines[0]].flatMap((line) =>
    [FAILURE_LINE.exec(line ?? '')].filter((it) => it !== null),
  );
  return said ? (said[1] ?? '').replace(/[\s*_`"”」\]]+$/, '') : null;
}
