import * as z from 'zod';
import { editProblems } from '../messages/fields';
import { worktreeProblems } from '../messages/worktree';
import { invalid } from '../refusal';
import { same } from '../same';
import { entryOf, isEvent } from './events';
import type { Option, Power } from './option';
import type { Rule } from './rule';
import { OPTIONS } from './table';
import { workspaceOf, type Target } from './target';

type Table = typeof OPTIONS;
export type OptionName = keyof Table;
/** The options whose declarations have these traits. */
export type OptionWith<Traits> = {
  [Name in OptionName]: Table[Name] extends Traits ? Name : never;
}[OptionName];

/** What a task has beside its name, instruction, rule and target. */
export type TaskOptions = { [Name in OptionName]: z.output<Table[Name]['schema']> };
export type Permission = TaskOptions['permission'];

export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];
export const optionNamed = (name: OptionName): Option => OPTIONS[name];

const column = (cell: (option: Option) => unknown): unknown =>
  Object.fromEntries(OPTION_NAMES.map((name) => [name, cell(optionNamed(name))]));

export const DEFAULT_OPTIONS = column((option) => option.default) as TaskOptions;

/** As a request gives them: one that is left out stays out, so that an edit does not reset it. */
export const givenOptionsShape = column(({ schema }) => schema.optional()) as {
  [Name in OptionName]: z.ZodOptional<Table[Name]['schema']>;
};

/** As a task holds them. What was stored before an option existed reads with its default. */
export const taskOptionsSchema = z.strictObject(
  column((option) => option.schema.default(option.default)) as {
    [Name in OptionName]: z.ZodDefault<Table[Name]['schema']>;
  },
);

export const AGENT_OPTIONS = OPTION_NAMES.filter((name) => OPTIONS[name].agent) as OptionWith<{
  agent: true;
}>[];

export const isSet = (options: TaskOptions, name: OptionName): boolean =>
  !same(options[name], DEFAULT_OPTIONS[name]);

/** Whether an option takes effect with a target. */
export const fits = (name: OptionName, { kind }: Pick<Target, 'kind'>): boolean =>
  OPTIONS[name].targets.includes(kind);

export function checkOptionsFit(content: TaskOptions & { target: Target; rule?: Rule }): void {
  const { rule, target } = content;
  if (rule && isEvent(rule) && entryOf(rule).watchesWorkspace && workspaceOf(target) === null)
    throw invalid('rule', editProblems.nothingToWatch);
  for (const name of OPTION_NAMES) {
    const { refused, needs } = OPTIONS[name];
    if (refused?.targets.includes(content.target.kind) && isSet(content, name))
      throw invalid(name, refused.why);
    if (needs && !content[needs] && isSet(content, name))
      throw invalid(name, worktreeProblems.needsWorktree);
  }
  // Git takes programs from a repository's settings, which such an agent could write.
  if (content.fetch && content.permission !== 'read-only' && !content.worktree)
    throw invalid('fetch', worktreeProblems.fetchWhereWritten);
}

export const powersOf = (options: TaskOptions): Power[] =>
  OPTION_NAMES.flatMap((name) => (isSet(options, name) && OPTIONS[name].power) || []);

/** Whoever waits for one thing does not want to hear each time that it has not come. */
export const tellsOnlyNews = (options: Pick<TaskOptions, 'onlyIfNews' | 'untilDone'>): boolean =>
  options.onlyIfNews || options.untilDone;
