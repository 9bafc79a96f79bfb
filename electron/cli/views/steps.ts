import { workLabels } from '../../../shared/messages/runs';
import { mishapOf, stepLabel } from '../../../shared/messages/steps';
import { totalTokens } from '../../../shared/run';
import type { Step } from '../../../shared/step';
import { say } from '../language';
import { oneLine } from '../terminal';

/** A heading, and under it the text, indented so that none of it can pass for a heading. */
export function stepText(step: Step): string {
  const { at, subagent, depth, text, tokens } = step;
  const clock = new Date(at).toTimeString().slice(0, 8);
  const indent = '  '.repeat(depth);
  const notes = [mishapOf(step), tokens && workLabels.tokens(String(totalTokens(tokens)))];
  const heading = [
    (subagent ? `[${subagent}] ` : '') + say(stepLabel(step)),
    ...notes.flatMap((note) => (note ? say(note) : [])),
  ].join(' · ');
  const margin = `${' '.repeat(clock.length)}    ${indent}`;
  const lines = text === '' ? [] : text.split('\n').map((line) => margin + line);
  return [`${clock}  ${indent}${oneLine(heading)}`, ...lines].join('\n');
}
