import type { Difference } from '../../../../shared/commands/files';
import type { TaskContent } from '../../../../shared/task';
import type { Holds } from './holds';
import { keysOf, type Keys, type Names } from './keys';

type Whole = TaskContent & Holds;

/** What changes in a task, by the keys of a task file. Of a new task, that is all of it. */
export function differences(before: Whole | undefined, after: Whole, names: Names): Difference[] {
  const [had, has]: [Partial<Keys>, Partial<Keys>] = [
    before ? keysOf(before, names) : {},
    keysOf(after, names),
  ];
  const words = (value: Keys[string] | undefined): string | null =>
    value === undefined ? null : [value].flat().join(', ');
  return [
    ...Object.keys({ ...has, ...had }).map((key) => ({
      key,
      from: words(had[key]),
      to: words(has[key]),
    })),
    {
      key: 'prompt',
      ...differingLines(before?.prompt.split('\n') ?? [], after.prompt.split('\n')),
    },
  ].filter(({ from, to }) => from !== to);
}

/** Without the lines that both start or end with. */
function differingLines(from: string[], to: string[]): Omit<Difference, 'key'> {
  const shortest = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shortest && from[head] === to[head]) head++;
  while (head + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const middle = (lines: string[]): string | null =>
    lines.length > head + tail ? lines.slice(head, lines.length - tail).join('\n') : null;
  return { from: middle(from), to: middle(to) };
}
