import { useEffect, type ReactNode } from 'react';
import { preferencesSchema } from '../../shared/settings';
import { OnCommit } from '../fields/on-commit';
import { HoursField } from '../fields/time-fields';
import { hoursIn, type Hours } from '../fields/typed';
import { useText } from '../state/use-text';
import { Switch } from '../ui/toggles';
import { notificationWords as words } from './messages';
import { Group, Line } from './parts';
import { SwitchSetting } from './setting-fields';
import { useSetting, useTypedSetting } from './use-setting';

const NIGHT = { from: '22:00', to: '08:00' };
/** The setting holds no hours while it is off, so the page keeps them. */
const LAST_HOURS = 'quietHours';

function keep(hours: Hours): Hours {
  localStorage.setItem(LAST_HOURS, `${hours.from}-${hours.to}`);
  return hours;
}

function lastHours(): Hours {
  const [from, to] = localStorage.getItem(LAST_HOURS)?.split('-') ?? [];
  return preferencesSchema.shape.quietHours.safeParse({ from, to }).data ?? NIGHT;
}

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
        onChange={(on) => onChange(on ? lastHours() : null)}
        error={error}
      />
      {hours && <QuietHours hours={hours} />}
    </Group>
  );
}

function QuietHours({ hours }: { hours: Hours }): ReactNode {
  const t = useText();
  const { commit, error, ...field } = useTypedSetting('quietHours', hours, {
    read: (typed) => keep(hoursIn('quietHours', typed)),
  });
  const { from, to } = hours;
  useEffect(() => void keep({ from, to }), [from, to]);
  return (
    <Line label={t(words.hours)} error={error}>
      <OnCommit onCommit={commit}>
        <HoursField hideLabel label={t(words.hours)} {...field} />
      </OnCommit>
    </Line>
  );
}
