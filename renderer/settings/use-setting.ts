import { useState } from 'react';
import type { InputOf } from '../../shared/commands';
import type { Preferences } from '../../shared/settings';
import { readBack } from '../state/changes';
import { concerns } from '../state/concerns';
import { mutate } from '../state/mutate';
import { useOverview } from '../state/store';
import { useAction } from '../state/use-action';
import { useText } from '../state/use-text';
import { useTyped, type Typed } from '../state/use-typed';

export async function updateSettings(changes: InputOf<'settings.update'>): Promise<void> {
  await mutate('settings.update', changes);
  await readBack();
}

interface Setting<Value> {
  value: Value;
  onChange: (value: Value) => void;
  error: string | null;
}

/** One setting, saved as soon as it is changed, as the props of a field. */
export function useSetting<Key extends keyof Preferences>(key: Key): Setting<Preferences[Key]> {
  const { settings } = useOverview();
  const saving = useAction();
  const [chosen, setChosen] = useState<Preferences[Key]>(settings[key]);
  return {
    value: saving.pending ? chosen : settings[key],
    onChange(value) {
      setChosen(value);
      saving.run(() => updateSettings({ [key]: value }));
    },
    error: saving.error(),
  };
}

/** One setting that is typed, and saved as `useTyped` saves. `read` gives what is stored for it. */
export function useTypedSetting<Value>(
  key: keyof Preferences,
  stored: Value,
  { read, ifInvalid }: { read?: (typed: Value) => unknown; ifInvalid?: string } = {},
): Setting<Value> & Pick<Typed<Value>, 'commit'> {
  const t = useText();
  const { problem, ...typed } = useTyped(stored, (value) =>
    updateSettings({ [key]: read ? read(value) : value }),
  );
  const isInvalid = problem && concerns(problem, [key]) && !Number.isNaN(typed.value);
  return { ...typed, error: (isInvalid && ifInvalid) || (problem && t(problem.message)) };
}
