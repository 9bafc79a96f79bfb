import type { ReactNode } from 'react';
import { preferencesSchema, type Preferences } from '../../shared/settings';
import type { Text } from '../../shared/text';
import { NumberField } from '../fields/number-field';
import { OnCommit } from '../fields/on-commit';
import { optionsOf } from '../fields/options';
import { useRange } from '../fields/use-range';
import { useOverview } from '../state/store';
import { useText } from '../state/use-text';
import { TextField } from '../ui/text-field';
import { Segmented, Switch } from '../ui/toggles';
import { Line } from './parts';
import { useSetting, useTypedSetting } from './use-setting';

type KeyOf<Value> = {
  [Key in keyof Preferences]: Preferences[Key] extends Value ? Key : never;
}[keyof Preferences];

interface SettingProps<Key> {
  name: Key;
  label: Text;
  about?: Text;
}

export function SwitchSetting({ name, label, about }: SettingProps<KeyOf<boolean>>): ReactNode {
  const t = useText();
  const { value, ...setting } = useSetting(name);
  return (
    <Switch {...setting} label={t(label)} description={about && t(about)} isSelected={value} />
  );
}

export function NumberSetting({
  name,
  label,
  about,
  large,
}: SettingProps<KeyOf<number>> & { large?: boolean }): ReactNode {
  const t = useText();
  const { commit, error, ...field } = useTypedSetting(name, useOverview().settings[name], {
    ifInvalid: useRange().count(preferencesSchema.shape[name]),
  });
  return (
    <Line label={t(label)} about={about && t(about)} error={error}>
      <OnCommit onCommit={commit}>
        <NumberField
          whole
          hideLabel
          className={large ? 'short' : 'narrow'}
          label={t(label)}
          {...field}
        />
      </OnCommit>
    </Line>
  );
}

export function ChoiceSetting<Key extends KeyOf<string>>({
  name,
  label,
  about,
  choices,
}: SettingProps<Key> & { choices: Record<Preferences[Key], Text> }): ReactNode {
  const t = useText();
  const { error, ...setting } = useSetting(name);
  return (
    <Line label={t(label)} about={about && t(about)} error={error}>
      <Segmented {...setting} hideLabel label={t(label)} options={optionsOf(choices, t)} />
    </Line>
  );
}

/** Saved when the typing is over. Empty is null. */
export function TextSetting({
  name,
  label,
  about,
  placeholder,
}: SettingProps<'hostCommand' | 'webUrl'> & { placeholder: string }): ReactNode {
  const t = useText();
  const { commit, error, ...field } = useTypedSetting(name, useOverview().settings[name] ?? '', {
    read: (typed) => typed.trim() || null,
  });
  return (
    <Line label={t(label)} about={about && t(about)} error={error}>
      <OnCommit onCommit={commit}>
        <TextField
          mono
          hideLabel
          className="long"
          label={t(label)}
          placeholder={placeholder}
          {...field}
        />
      </OnCommit>
    </Line>
  );
}
