import type { Option } from 'commander';
import { shortDuration } from '../../shared/duration';
import { readFlag, type Flag, type Given } from '../../shared/task/flags/flag';
import { NAME, RULE_FLAGS, TARGET_FLAGS } from '../../shared/task/flags/own-flags';
import { fieldOfOption } from './flag-names';
import { say, words } from './language';
import { oneOf, option, repeatable } from './program';
import { absolutePath } from './values';

/** As commander gives them, in camel case. `false` comes from a `--no-` form, and clears a value. */
export interface TaskFlags {
  when?: string;
  prompt?: string;
  promptFile?: string;
}

const camel = (flag: string): string =>
  flag.replace(/-(.)/g, (_, first: string) => first.toUpperCase());
const kebab = (name: string): string =>
  name.replace(/[A-Z]/g, (first) => `-${first.toLowerCase()}`);

export const givenIn = (flags: TaskFlags): Given =>
  Object.fromEntries(Object.entries(flags).map(([name, value]) => [kebab(name), value]));

export function optionFor(flag: Flag): Option {
  const { kind, placeholder = kind === 'count' || kind === 'tokens' ? 'n' : kind } = flag;
  const help = helpFor(flag);
  const made = option(`--${flag.flag}${kind === 'switch' ? '' : ` <${placeholder}>`}`, help, help);
  made.conflicts((flag.conflicts ?? []).map(camel));
  if (kind === 'switch') return made;
  fieldOfOption.set(made, flag.field);
  if (kind === 'list') return repeatable(made);
  if (kind === 'choice') return oneOf(made, Object.keys(flag.choices ?? {}));
  const name = `--${flag.flag}`;
  return made.argParser((typed) =>
    kind === 'path' ? absolutePath(typed, name) : readFlag(flag, typed, name),
  );
}

function helpFor({ kind, about, default: usual }: Flag): string {
  const help = say(about).replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());
  if (kind === 'list') return help + words('; may be repeated', '；可重复');
  if (!usual) return help;
  const shown = kind === 'duration' ? shortDuration(usual as number) : (usual as string);
  return help + words(`; default: ${shown}`, `；默认：${shown}`);
}

/** With its `--no-` form, which help mentions once for all. */
const formsOf = (flag: Flag): Option[] =>
  flag.clearable
    ? [optionFor(flag), option(`--no-${flag.flag}`, '', '').hideHelp()]
    : [optionFor(flag)];

const group = (heading: string, options: Option[]): Option[] =>
  options.map((each) => each.helpGroup(heading + words(':', '：')));

/** The table of options brings zod with it, which the other commands do without. */
export async function taskOptions(): Promise<Option[]> {
  const { OPTION_GROUPS, OPTION_NAMES, OPTIONS } = await import('../../shared/task');
  const { spellingOf } = await import('../../shared/task/flags/spellings');
  return [
    ...group(words('What', '内容'), [
      optionFor(NAME),
      option(
        '--prompt <text>',
        'the instruction; - reads standard input',
        '指令；- 表示从标准输入读取',
      ),
      option(
        '--prompt-file <file>',
        'read the instruction from a file',
        '从文件读取指令',
      ).conflicts('prompt'),
    ]),
    ...group(words('When', '时间'), Object.values(RULE_FLAGS).flatMap(formsOf)),
    ...group(words('Where', '位置'), TARGET_FLAGS.flatMap(formsOf)),
    ...OPTION_NAMES.flatMap((name) =>
      group(say(OPTION_GROUPS[OPTIONS[name].group]), spellingOf(name).flags.flatMap(formsOf)),
    ),
  ];
}
