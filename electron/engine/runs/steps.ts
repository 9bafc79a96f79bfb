// Keeping a run's steps: each once, however often its logs are read again.
import type { NewStep } from '../../../shared/step';
import { STEP_LIMITS } from '../../../shared/step-limits';
import type { LoggedStep } from '../dsh/host';
import type { Progress } from './open-run';
import { wordsIn } from './prompt';

const NAME_LENGTH = 200;

/** The steps that are not on record yet, and the marks to store with them. */
export function newSteps(
  logged: LoggedStep[],
  stored: Progress['stepMarks'],
  isFollowUp: boolean,
): { steps: NewStep[]; stepMarks: Progress['stepMarks'] } {
  const stepMarks = { ...stored };
  const steps: NewStep[] = [];
  for (const { sessionId, seq, time, step } of logged) {
    const mark = stepMarks[sessionId] ?? { seq: -1, time: 0 };
    // A crash can shorten a log, whose positions are then used again, but at later times.
    const isKnown = seq <= mark.seq && time <= mark.time;
    // The record has the instruction itself.
    if (isKnown || (step.kind === 'told' && !isFollowUp)) continue;
    stepMarks[sessionId] = { seq, time: Math.max(time, mark.time) };
    const wasSent = step.kind === 'told' || step.kind === 'steer';
    steps.push(bounded(wasSent ? { ...step, text: wordsIn(step.text) } : step));
  }
  return { steps: steps.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)), stepMarks };
}

export const bounded = ({ subagent, tool, text, ...step }: NewStep): NewStep => ({
  ...step,
  subagent: subagent && ends(subagent, NAME_LENGTH),
  tool: tool && ends(tool, NAME_LENGTH),
  text: ends(text, tool === null ? STEP_LIMITS.wordsLength : STEP_LIMITS.toolLength),
});

/** An output says what it is at its start, and how it went at its end. */
function ends(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = length / 2 - 2;
  return `${text.slice(0, half)}\n…\n${text.slice(-half)}`.toWellFormed();
}
