import type { Option } from 'commander';
import type { ZodNumber } from 'zod';
import { channelNamed } from '../../shared/channel-names';
import { shortDuration } from '../../shared/duration';
import { invalid } from '../../shared/refusal';
import { fits, OPTION_GROUPS, OPTION_NAMES, OPTIONS } from '../../shared/task';
import type { OptionName, OptionWith, Target } from '../../shared/task';
import type { OptionEdits } from '../../shared/task/edit';
import { editOf, fieldsOf, type OptionField } from '../../shared/task/fields';
import { call } from './connection';
import { say, words } from './language';
import { problems } from './messages';
import { oneOf, option, repeatable } from './program';
import { clearable, offPeakOption } from './task-flags';
import { remark } from './terminal';
import { seconds, wholeNumber } from './values';

/** An option's flags, and the edit that they spell. `read` gets their values in order. */
interface Spelling<Edit = unknown> {
  flags(): Option[][];
  read(...values: unknown[]): Edit | Promise<Edit>;
}

// prettier-ignore
const CUSTOM: { [Name in OptionWith<{ kind: 'custom' }>]: Spelling<OptionEdits[Name]> } = {
  timing: {
    flags: () => [
      clearable(offPeakOption()),
      clearable(option('--finish-by <time>', 'start as cheaply as will end by HH:MM', '在 HH:MM 前完成，并尽量选便宜的时段').conflicts('offPeak')),
    ],
    read: async (offPeak?: boolean, time?: string | false) => ({
      offPeak,
      finishBy: typeof time === 'string' ? (await import('./moments')).readWallTime(time, '--finish-by') : time,
    }),
  },
  model: {
    flags: () => [
      clearable(option('--model <provider/model>', "default: DSH's own default", '默认使用 DSH 的默认模型')),
      clearable(option('--effort <effort>', "the model's reasoning effort", '模型的推理强度')),
    ],
    read: (model?: string | false, effort?: string | false) =>
      model === false ? null : { ...modelNamed(model), effort: effort === false ? null : effort },
  },
  copy: {
    flags: () => [
      clearable(repeatable(option('--copy <path>', 'ignored files to bring into the worktree, such as .env; may be repeated', '要带入工作树的被忽略文件，例如 .env；可重复'))),
    ],
    read: (paths: string[] | false) => paths || [],
  },
  channels: {
    flags: () => [
      clearable(repeatable(option('--channel <name>', 'send outcomes there; may be repeated', '把结果发到此渠道；可重复'))),
    ],
    async read(names: string[] | false) {
      if (!names) return [];
      const { channels } = await call('settings.get', {});
      return names.map((name) => channelNamed(channels, name).id);
    },
  },
};

function modelNamed(typed: string | undefined): OptionEdits['model'] {
  if (typed === undefined) return {};
  // A model's own id may hold slashes.
  const [, provider, model] = /^([^/]+)\/(.+)$/.exec(typed.trim()) ?? [];
  if (!provider || !model) throw invalid('--model', problems.expected(typed, 'PROVIDER/MODEL'));
  return { provider, model };
}

function spellingOf(name: OptionName): Spelling {
  if (name in CUSTOM) return CUSTOM[name as keyof typeof CUSTOM];
  const fields = fieldsOf(name);
  return {
    flags: () =>
      fields.map((field) =>
        field.clearable || field.kind === 'switch' ? clearable(flagFor(field)) : [flagFor(field)],
      ),
    read(...values) {
      const edits = fields.flatMap((field, index) => {
        const value = values[index] === false && field.kind !== 'switch' ? null : values[index];
        return value === undefined ? [] : [editOf(field, value)];
      });
      return edits.reduce((whole, part) => whole && { ...whole, ...(part as object) });
    },
  };
}

function flagFor(field: OptionField): Option {
  const made = (value: string, read?: Parameters<typeof option>[3]): Option => {
    const help = helpFor(field);
    return option(`--${field.flag}${value}`, help, help, read);
  };
  switch (field.kind) {
    case 'switch':
      return made('');
    case 'choice':
      return oneOf(made(' <choice>'), Object.keys(field.choices ?? {}));
    case 'count':
    case 'tokens':
      return made(' <n>', wholeNumber((field.schema as ZodNumber).minValue ?? 0));
    case 'duration':
      return made(' <duration>', seconds);
    case 'text':
    case 'command':
      return made(` <${field.kind}>`);
  }
}

function helpFor({ kind, about, default: usual }: OptionField): string {
  const help = say(about).replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());
  if (!usual) return help;
  const shown = kind === 'duration' ? shortDuration(usual as number) : (usual as string);
  return help + words(`; default: ${shown}`, `；默认：${shown}`);
}

export const optionFlags = (): Option[] =>
  OPTION_NAMES.flatMap((name) =>
    spellingOf(name)
      .flags()
      .flat()
      .map((flag) => flag.helpGroup(say(OPTION_GROUPS[OPTIONS[name].group]) + words(':', '：'))),
  );

/** Each flag of an option, with what was given for it. */
const givenFor = (name: OptionName, given: object): { flag: Option; value: unknown }[] =>
  spellingOf(name)
    .flags()
    .flatMap((forms) => forms.slice(0, 1))
    .map((flag) => ({ flag, value: Reflect.get(given, flag.attributeName()) as unknown }));

export async function optionEdits(given: object): Promise<OptionEdits> {
  const edits: Record<string, unknown> = {};
  for (const name of OPTION_NAMES) {
    const values = givenFor(name, given).map(({ value }) => value);
    if (values.some((value) => value !== undefined))
      edits[name] = await spellingOf(name).read(...values);
  }
  return edits;
}

export function warnOfMisfits(given: object, target: Pick<Target, 'kind'>): void {
  for (const name of OPTION_NAMES) {
    if (fits(name, target) || OPTIONS[name].refused?.targets.includes(target.kind)) continue;
    const used = givenFor(name, given).find(({ value }) => value);
    if (used) remark(say(problems.noEffect(`--${used.flag.name()}`)));
  }
}
