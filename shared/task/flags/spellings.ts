import { wallTimeOf } from '../../calendar/civil';
import { readTime } from '../../calendar/typed-values';
import { invalid } from '../../refusal';
import { text } from '../../text';
import type { OptionEdits } from '../edit';
import { editOf, fieldsOf, valueIn } from '../fields';
import type { OptionName, OptionWith, TaskOptions } from '../options';
import type { Flag } from './flag';
import { OFF_PEAK } from './own-flags';
import { valueProblems } from './values';

/** An option's flags, and the way from their values, in order, to the option and back. */
interface Spelling<Edit = unknown, Whole = unknown> {
  flags: Flag[];
  read(...values: unknown[]): Edit;
  write(whole: Whole): unknown[];
}

const list = (flag: Omit<Flag, 'kind'>): Spelling<string[], string[]> => ({
  flags: [{ ...flag, kind: 'list', clearable: true }],
  read: (items: string[] | false) => items || [],
  write: (items) => [items],
});

// prettier-ignore
const CUSTOM: { [Name in OptionWith<{ kind: 'custom' }>]: Spelling<OptionEdits[Name], TaskOptions[Name]> } = {
  timing: {
    flags: [OFF_PEAK, {
      flag: 'finish-by', kind: 'text', field: 'timing.time', placeholder: 'time', clearable: true, conflicts: ['off-peak'],
      about: text('Start as cheaply as will end by HH:MM', '在 HH:MM 前完成，并尽量选便宜的时段'),
    }],
    read: (offPeak?: boolean, time?: string | false) => ({
      offPeak,
      finishBy: typeof time === 'string' ? wallTimeOf(readTime('--finish-by', time)) : time,
    }),
    write: (timing) => [timing.mode === 'off-peak' || null, 'time' in timing ? timing.time : null],
  },
  model: {
    flags: [{
      flag: 'model', kind: 'text', field: 'model', placeholder: 'provider/model', clearable: true,
      about: text("Default: DSH's own default", '默认使用 DSH 的默认模型'),
    }, {
      flag: 'effort', kind: 'text', field: 'model.effort', placeholder: 'effort', clearable: true,
      about: text("The model's reasoning effort", '模型的推理强度'),
    }],
    read: (model?: string | false, effort?: string | false) =>
      model === false ? null : { ...modelNamed(model), effort: effort === false ? null : effort },
    write: (pinned) => (pinned ? [`${pinned.provider}/${pinned.model}`, pinned.effort] : []),
  },
  copy: list({
    flag: 'copy', field: 'copy', placeholder: 'path',
    about: text('Ignored files to bring into the worktree, such as .env', '要带入工作树的被忽略文件，例如 .env'),
  }),
  allowTools: list({
    flag: 'allow-tool', field: 'allowTools', placeholder: 'name',
    about: text('Also allow a tool, a group such as goals, or mcp:SERVER', '额外允许某个工具、某个分组（如 goals）或 mcp:服务器'),
  }),
  denyTools: list({
    flag: 'deny-tool', field: 'denyTools', placeholder: 'name',
    about: text('Withhold a tool, or a group such as shell or web', '禁止某个工具或某个分组（如 shell、web）'),
  }),
  // By name. Whoever has the settings turns names into ids, and back.
  channels: list({
    flag: 'channel', field: 'channels', placeholder: 'name',
    about: text('Send outcomes there', '把结果发到此渠道'),
  }),
};

function modelNamed(typed: string | undefined): OptionEdits['model'] {
  if (typed === undefined) return {};
  // A model's own id may hold slashes.
  const [, provider, model] = /^([^/]+)\/(.+)$/.exec(typed.trim()) ?? [];
  if (!provider || !model)
    throw invalid('--model', valueProblems.expected(typed, 'PROVIDER/MODEL'));
  return { provider, model };
}

export function spellingOf(name: OptionName): Spelling {
  if (name in CUSTOM) return CUSTOM[name as keyof typeof CUSTOM];
  const fields = fieldsOf(name);
  return {
    flags: fields.map((field) => ({
      ...field,
      field: field.part === null ? name : `${name}.${field.part}`,
      clearable: field.clearable || field.kind === 'switch',
    })),
    read(...values) {
      const edits = fields.flatMap((field, index) => {
        const value = values[index] === false && field.kind !== 'switch' ? null : values[index];
        return value === undefined ? [] : [editOf(field, value)];
      });
      // Clearing the first part clears them all.
      return edits.reduce((whole, part) => whole && { ...whole, ...(part as object) });
    },
    write: (whole) => fields.map((field) => valueIn(whole, field)),
  };
}
