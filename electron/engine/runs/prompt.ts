import { DateTime } from 'luxon';
import type { RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { zoneOf } from '../store/device-zone';

/** Says what the prompt is, so that it never poses as something the user just typed. */
function opening(run: RunSummary, task: Task): string {
  const due = DateTime.fromISO(run.dueAt, { zone: zoneOf(task) }).toISO({ precision: 'second' });
  return `[Scheduled task ${JSON.stringify(task.name)}, due ${due}, sent by Belfry. Nobody may be watching.]`;
}

export const instructionPrompt = (run: RunSummary, task: Task, sections: string[]): string =>
  [opening(run, task), task.prompt, ...sections].join('\n\n');

export const carryOnPrompt = (run: RunSummary, task: Task): string =>
  `${opening(run, task)}\n\nYour work on this task was cut short. Carry on from where you stopped, without repeating what is already done, and give the final answer.`;
