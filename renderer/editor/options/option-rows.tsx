import type { ComponentType, ReactNode } from 'react';
import { fits, isSet, OPTION_NAMES, OPTIONS } from '../../../shared/task';
import type { OptionGroup, OptionName, OptionWith } from '../../../shared/task';
import { fieldsOf } from '../../../shared/task/fields';
import { useOverview } from '../../state/store';
import { useFormat } from '../../state/use-format';
import type { Draft } from '../draft';
import { useForm } from '../form';
import { ChannelsRow } from './channels-row';
import { CopyRow } from './copy-row';
import { FieldRow } from './field-row';
import { ModelRows, PresetRow } from './model-rows';
import { TimingRow } from './timing-row';
import { TitleRow } from './title-row';
import { ToolsRow } from './tools-row';

type ByOption<Value> = Partial<Record<OptionName, Value>>;

/** A custom option needs a control of its own, and any other may have a better one. */
const OWN_CONTROLS: ByOption<ComponentType> = {
  timing: TimingRow,
  model: ModelRows,
  channels: ChannelsRow,
  copy: CopyRow,
  preset: PresetRow,
  title: TitleRow,
  allowTools: ToolsRow,
  // The row above edits both lists.
  denyTools: () => null,
} satisfies Record<OptionWith<{ kind: 'custom' }>, ComponentType> & ByOption<ComponentType>;

/** These wait out of sight until another option gives them a meaning. */
const MATTERS: ByOption<(draft: Draft) => boolean> = {
  worktree: ({ worktree, permission }) => worktree || permission !== 'read-only',
  graceSeconds: ({ catchUp }) => catchUp === 'latest',
  retryDelaySeconds: ({ retries }) => retries > 0,
};

export const offeredIn = (group: OptionGroup, { target }: Draft): OptionName[] =>
  OPTION_NAMES.filter((name) => OPTIONS[name].group === group && fits(name, target));

export function OptionRows({ group }: { group: OptionGroup }): ReactNode {
  const { draft, errorAt } = useForm();
  const format = useFormat();
  const { settings } = useOverview();
  const placeholders: ByOption<string> = {
    tokensPerRun: format.number(settings.tokensPerRun),
    tokensPerDay: format.number(settings.tokensPerTaskPerDay),
  };
  return offeredIn(group, draft).map((name) => {
    const { needs } = OPTIONS[name];
    if (needs && !draft[needs] && !isSet(draft, name)) return null;
    if (MATTERS[name]?.(draft) === false && !errorAt(name)) return null;
    const Own = OWN_CONTROLS[name];
    if (Own) return <Own key={name} />;
    return fieldsOf(name)
      .slice(0, draft[name] === null ? 1 : undefined)
      .map((field) => (
        <FieldRow key={field.flag} name={name} field={field} placeholder={placeholders[name]} />
      ));
  });
}
