import type { Wish } from '../../shared/commands/agent';
import { AGENT_OPTIONS } from '../../shared/task';
import { TARGETS, type TaskArguments } from './arguments';
import { mistake } from './mistake';
import { spellingOf } from './option-arguments';
import { ruleFrom } from './schedule';

/** What the arguments say of a task, and nothing else. */
export function wishFrom(args: TaskArguments): Wish {
  const { name, prompt, target, cwd } = args;
  if (cwd !== undefined && target !== undefined && target !== 'new_conversation') {
    throw mistake('cwd', `The target ${target} has no workspace to choose.`);
  }
  const options = AGENT_OPTIONS.flatMap((option) => {
    const { shape, read } = spellingOf(option);
    return Object.keys(shape).some((key) => key in args) ? [[option, read(args)] as const] : [];
  });
  return {
    name,
    prompt,
    rule: ruleFrom(args),
    target: target && TARGETS[target],
    workspace: cwd,
    options: Object.fromEntries(options),
  };
}
