import { Command, Option } from 'commander';
import { invalid } from '../../shared/refusal';
import { words } from './language';
import { problems } from './messages';
import { print, printable, printableJson } from './terminal';
import type { Reader } from './values';

export const program = new Command('belfry')
  .description(
    words(
      'Runs DeepSeek Harness agent tasks on a schedule. With no command, opens the tray app.',
      '按计划运行 DeepSeek Harness 智能体任务。不带命令时打开托盘应用。',
    ),
  )
  .option('--json', words('print JSON, for scripts', '输出 JSON，供脚本使用'))
  .helpOption('-h, --help', words('show this help', '显示帮助'))
  .helpCommand(false)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (message, write) => write(printable(message)) })
  .exitOverride();

export const wantsJson = (): boolean => program.opts().json === true;

/** Prints a command's result, for a script or for a person. */
export async function show<Value>(
  value: Value,
  render: (value: Value) => string | Promise<string>,
): Promise<void> {
  print(wantsJson() ? printableJson(value) : await render(value));
}

export function option(flags: string, en: string, zh: string, read?: Reader<unknown>): Option {
  const made = new Option(flags, words(en, zh));
  return read ? made.argParser((typed) => read(typed, made.long ?? flags)) : made;
}

/** One of a few words, in any case or width. */
export function oneOf(made: Option, choices: string[]): Option {
  const { parseArg } = made.choices(choices);
  return made.argParser((typed, before) =>
    parseArg?.(typed.normalize('NFKC').trim().toLowerCase(), before),
  );
}

const lists = new WeakSet<Option>();

/** Each use adds to a list. */
export function repeatable(made: Option): Option {
  lists.add(made);
  return made.argParser((typed, before?: string[] | false) => [...(before || []), typed]);
}

/** Commander would keep the last of several values, and drop the others in silence. */
function addOption(to: Command, made: Option): void {
  to.addOption(made);
  if (made.isBoolean() || made.negate || made.variadic || lists.has(made)) return;
  let uses = 0;
  to.on(`option:${made.name()}`, () => {
    if (++uses > 1) throw invalid(`--${made.name()}`, problems.repeated);
  });
}

interface Description {
  /** An argument called `id` is a task, and `run` or `runs` a run: see `names.ts`. */
  usage: string;
  about: [en: string, zh: string];
  /** As a function, they are made only if the command is used. */
  options?: Option[] | (() => Option[] | Promise<Option[]>);
  examples?: string[];
  /** Runs when its parent is given alone. */
  isDefault?: true;
}

export function command(
  { usage, about, options = [], examples = [], isDefault }: Description,
  parent: Command = program,
): Command {
  const made = parent.command(usage, { isDefault }).description(words(...about));
  const addAll = (all: Option[]): void => all.forEach((each) => addOption(made, each));
  if (Array.isArray(options)) addAll(options);
  else {
    parent.hook('preSubcommand', async (_parent, chosen) => {
      if (chosen === made) addAll(await options());
    });
  }
  return examples.length > 0 ? made.addHelpText('after', examplesText(examples)) : made;
}

export const examplesText = (examples: string[]): string =>
  ['', words('Examples:', '示例：'), ...examples.map((line) => `  belfry ${line}`)].join('\n');
