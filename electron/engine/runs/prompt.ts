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

export const replyPrompt = (task: Task, words: string, graceSeconds: number): string =>
  [
    `[The user's reply to your work on the scheduled task ${JSON.stringify(task.name)}, sent by Belfry. Nobody may be watching.]`,
    words,
    groundRules(graceSeconds),
  ].join('\n\n');

/** A steer can come after the result was written, and the last answer is the one that counts. */
export const steerPrompt = (words: string): string =>
  `[The user sends you this through Belfry while you work on the task. Heed it, and end with your whole final answer.]\n\n${words}`;

/** A prompt without the opening and the clock that Belfry puts around the words. */
export const wordsIn = (prompt: string): string =>
  prompt.replace(/^\[[^\n]*\]\n\n/, '').replace(CLOCK, '');

const CLOCK = /\n\n\[It is now [^\n]*\]$/;

/** DSH knows no zone for a prompt from a schedule. One that is sent again gets the time anew. */
export function withClock(prompt: string, task: Task, now: number): string {
  const zone = zoneOf(task);
  const time = DateTime.fromMillis(now, { zone, locale: 'en' }).toFormat('cccc yyyy-MM-dd HH:mm');
  return `${prompt.replace(CLOCK, '')}\n\n[It is now ${time} in ${zone}. Read dates and times in that zone.]`;
}

export const CARRY_ON =
  'Your work on this task was cut short. Carry on from where you stopped, without repeating what is already done, and give the final answer.';
export const CALL_THE_TOOL =
  'Your last message held a tool call written as text, so nothing ran. Make the call properly, carry on, and give the final answer.';

const FENCED = /^[ \t]*(`{3,}|~{3,})[^\n]*\n([^]*?)^[ \t]*\1/gm;

/** What an answer says outside its code, which may only be quoting. An answer of code alone is not. */
function proseOf(answer: string): string {
  const prose = answer.replace(FENCED, '').replace(/`[^`\n]+`/g, '…');
  return prose.trim() === '' ? answer : prose;
}

/** DeepSeek's models sometimes write a call in their own markup, in place of making it. */
export const hasToolMarkup = (answer: string): boolean =>
  /<\/?[\s|｜‖]+(DSML[\s|｜‖]|tool[▁_]calls?[▁_]begin)/.test(proseOf(answer));

const OPENER = '[*_`"\'“「[(]';
const CLOSER = '[*_`"\'”」\\])]';
const VERDICT = String.raw`(?<opened>${OPENER}{0,4})TASK\\?_FAILED(?<closed>${CLOSER}*[ \t]*(?:[:：—–-][*_]*|[.。!]?\s*$))\s*(?<why>.*)`;
/** At either end of the answer it counts in any dress, and also as a line's last sentence. */
const AT_AN_END = new RegExp(String.raw`(?:^|[.!?] |[。！？])[^\p{L}\d|]{0,8}?${VERDICT}`, 'u');
/** In between, a list or a quotation may be telling of someone else's failure. */
const IN_BETWEEN = new RegExp(`^(?:#+ )?${VERDICT}`, 'mu');

/** The agent's reason, if it says that it could not do the task. */
export function failureIn(answer: string): string | null {
  const lines = answer
    .replace(FENCED, (_block, _fence, code: string) => (/\S\s*\n\s*\S/.test(code) ? '…' : code))
    .trim()
    .split('\n');
  const said =
    AT_AN_END.exec(lines.at(-1) ?? '') ??
    IN_BETWEEN.exec(answer.replace(FENCED, '')) ??
    AT_AN_END.exec(lines[0] ?? '');
  if (!said) return null;
  const { opened = '', closed = '', why = '' } = said.groups ?? {};
  const stillOpen = new RegExp(CLOSER).test(closed) ? 0 : opened.length;
  return why.trim().replace(new RegExp(`${CLOSER}{0,${stillOpen}}$`), '');
}
