import { useState, type ReactNode } from 'react';
import { HoursField } from '../fields/time-fields';
import { hoursIn, tried, type Hours } from '../fields/typed';
import { same } from '../../shared/same';
import { useText } from '../state/use-text';
import { Switch } from '../ui/toggles';
import { notificationWords as words } from './messages';
import { Group, Line, OnCommit } from './parts';
import { SwitchSetting } from './setting-fields';
import { useSetting } from './use-setting';

const NIGHT = { from: '22:00', to: '08:00' };

export function NotificationsSection(): ReactNode {
  const t = useText();
  const { value: hours, onChange, error } = useSetting('quietHours');
  return (
    <Group about={words.intro}>
      <SwitchSetting
        name="answersInNotifications"
        label={words.answers}
        about={words.answersHint}
      />
      <Switch
        label={t(words.quietHours)}
        description={t(words.quietHoursHint)}
        isSelected={hours !== null}
        onChange={(on) => onChange(on ? NIGHT : null)}
        error={error}
      />
      {hours && <QuietHours hours={hours} onChange={onChange} />}
    </Group>
  );
}

function QuietHours(props: { hours: Hours; onChange: (hours: Hours) => void }): ReactNode {
  const t = useText();
  const [typed, setTyped] = useState<Hours | null>(null);
  const [error, setError] = useState<string | null>(null);
  const commit = (): void => {
    if (!typed) return;
    const { value, problem } = tried(() => hoursIn('quietHours', typed));
    setError(problem && t(problem.message));
    if (!value) return;
    if (!same(value, props.hours)) props.onChange(value);
    setTyped(null);
  };
  return (
    <Line label={t(words.hours)} error={error}>
      <OnCommit onCommit={commit}>
        <HoursField
          hideLabel
          label={t(words.hours)}
          value={typed ?? props.hours}
          onChange={setTyped}
        />
      </OnCommit>
    </Line>
  );
}
