import type { Command } from 'commander';
import { call } from './connection';

type Find = (typed: string) => Promise<string>;

export const taskIdOf: Find = (id) => call('tasks.find', { id });
const runIdOf: Find = (id) => call('runs.find', { id });

/** By what a command's usage calls the argument. */
const FINDERS: Partial<Record<string, Find>> = { id: taskIdOf, run: runIdOf, runs: runIdOf };

/** Turns names and prefixes into ids before a command acts, so that no command has to. */
export async function findIds(_program: Command, chosen: Command): Promise<void> {
  const given = chosen.processedArgs as (string | string[] | undefined)[];
  for (const [index, argument] of chosen.registeredArguments.entries()) {
    const [find, typed] = [FINDERS[argument.name()], given[index]];
    if (!find || typed === undefined) continue;
    const ids: string[] = [];
    for (const each of [typed].flat()) ids.push(await find(each));
    given[index] = argument.variadic ? ids : ids[0];
  }
  const { task } = chosen.opts<{ task?: string }>();
  if (task !== undefined) chosen.setOptionValue('task', await taskIdOf(task));
}
