import { useState, type ReactNode } from 'react';
import { preferencesSchema, type Preferences } from '../../shared/settings';
import type { Text } from '../../shared/text';
import { optionsOf } from '../fields/options';
import { useRange } from '../fields/use-range';
import { useText } from '../state/use-text';
import { NumberField, TextField } from '../ui/text-field';
import { Segmented, Switch } from '../ui/toggles';
import { Line, OnCommit } from './parts';
import { useSetting } from './use-setting';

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
  const { value, onChange, error } = useSetting(
    name,
    useRange().count(preferencesSchema.shape[name]),
  );
  return (
    <Line label={t(label)} about={about && t(about)} error={error}>
      <NumberField
        hideLabel
        className={large ? 'short' : 'narrow'}
        label={t(label)}
        formatOptions={{ maximumFractionDigits: 0 }}
        value={value}
        onChange={(count) => !Number.isNaN(count) && onChange(count)}
      />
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
  const { value, onChange, error } = useSetting(name);
  const [typed, setTyped] = useState<string | null>(null);
  const commit = (): void => {
    if (typed !== null) onChange(typed.trim() || null);
    setTyped(null);
  };
  return (
    <Line label={t(label)} about={about && t(about)} error={error}>
      <OnCommit onCommit={commit}>
        <TextField
          mono
          hideLabel
          className="long"
          label={t(label)}
          placeholder={placeholder}
          value={typed ?? value ?? ''}
          onChange={setTyped}
        />
      </OnCommit>
    </Line>
  );
}
