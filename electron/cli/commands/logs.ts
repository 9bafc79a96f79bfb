import { setTimeout as sleep } from 'node:timers/promises';
import { stepWords } from '../../../shared/messages/steps';
import { Refusal } from '../../../shared/refusal';
import { isOpen, type RunState } from '../../../shared/run';
import { gapBefore } from '../../../shared/step-limits';
import { SECOND } from '../../../shared/time';
import { call } from '../connection';
import { say } from '../language';
import { command, option, wantsJson } from '../program';
import { print, printableJson, remark } from '../terminal';
import { progressTeller } from '../views/runs';
import { stepText } from '../views/steps';

const RESTART_TRIES = 60;

export function addLogsCommand(): void {
  command({
    usage: 'logs <run>',
    about: [
      "show a run's steps: what it said, called and used",
      '显示运行的各个步骤：所说的话、调用的工具和用量',
    ],
    options: [option('-f, --follow', 'go on until the run ends', '持续输出，直到运行结束')],
    examples: ['logs RUN --follow', `logs RUN --json | jq -r 'select(.kind == "call").text'`],
  }).action(async (id: string, { follow }: { follow?: true }) => {
    const tellProgress = progressTeller();
    let after = 0;
    let state: RunState | undefined;
    for (;;) {
      const { items, steering, run } = await outlastingRestart(
        () => call('runs.steps', { id, after, state }),
        state ? RESTART_TRIES : 0,
      );
      for (const step of items) {
        const gap = gapBefore(step, after);
        if (gap > 0) remark(say(stepWords.leftOut(gap)));
        print(wantsJson() ? printableJson(step, 0) : stepText(step));
        after = step.number;
      }
      if (follow) await tellProgress(run);
      else for (const words of steering) remark(`${say(stepWords.onItsWay)}: ${words}`);
      if (!follow || !isOpen(run)) break;
      state = run.state;
    }
    if (after === 0) remark(say(stepWords.none));
  });
}

/** A run goes on while Belfry restarts, and so does following it. */
async function outlastingRestart<Value>(read: () => Promise<Value>, tries: number): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    const isAway = error instanceof Refusal && error.problem.code === 'unavailable';
    if (!isAway || tries === 0) throw error;
    await sleep(SECOND);
    return outlastingRestart(read, tries - 1);
  }
}
