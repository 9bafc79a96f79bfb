import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DEFAULT_CALENDAR, type CalendarData } from '../../shared/calendar/calendar-data';
import { HoursField, WeekdaysField } from '../fields/time-fields';
import { hoursIn } from '../fields/typed';
import { ZoneField } from '../fields/zone-field';
import { useLeaveGuard } from '../state/navigation';
import { same } from '../../shared/same';
import { useOverview } from '../state/store';
import { useAction } from '../state/use-action';
import { useText } from '../state/use-text';
import { Button, IconButton } from '../ui/button';
import { toast } from '../ui/toast';
import { calendarWords as words, settingsWords } from './messages';
import { Group, Line } from './parts';
import { updateSettings } from './use-setting';

type Peak = CalendarData['peak'];

const WINDOWS = 'calendar.peak.windows';

export function PeakHours(): ReactNode {
  const t = useText();
  const { calendar } = useOverview().settings;
  const [typed, setTyped] = useState<Peak | null>(null);
  const peak = typed ?? calendar.peak;
  const unsaved = !same(peak, calendar.peak);
  useLeaveGuard(unsaved);

  const saving = useAction();
  const edit = (changes: Partial<Peak>): void => {
    saving.clear();
    setTyped({ ...peak, ...changes });
  };
  const save = (): void =>
    saving.run(async () => {
      const windows = peak.windows.map((hours, index) => hoursIn(`${WINDOWS}.${index}`, hours));
      await updateSettings({ calendar: { ...calendar, peak: { ...peak, windows } } });
      setTyped(null);
      toast(settingsWords.saved);
    });
  const inOneWindow = saving.problem?.field?.startsWith(`${WINDOWS}.`);
  return (
    <>
      <Group title={words.peak} about={words.peakHint}>
        <Line label={t(words.zone)}>
          <ZoneField hideLabel value={peak.zone} onChange={(zone) => edit({ zone })} />
        </Line>
        <Line label={t(words.days)}>
          <WeekdaysField
            hideLabel
            label={t(words.days)}
            value={peak.weekdays}
            onChange={(weekdays) => edit({ weekdays })}
          />
        </Line>
        {peak.windows.map((hours, index) => (
          <Line
            key={index}
            label={t(words.window(index + 1))}
            error={saving.error(`${WINDOWS}.${index}`)}
          >
            <HoursField
              hideLabel
              label={t(words.window(index + 1))}
              value={hours}
              onChange={(changed) => edit({ windows: peak.windows.with(index, changed) })}
            />
            <IconButton
              icon={X}
              label={t(words.removeWindow(index + 1))}
              onPress={() => edit({ windows: peak.windows.toSpliced(index, 1) })}
            />
          </Line>
        ))}
      </Group>
      <div className="setting-actions">
        <Button
          icon={Plus}
          onPress={() => edit({ windows: [...peak.windows, { from: '', to: '' }] })}
        >
          {t(words.addWindow)}
        </Button>
        <p className="field-error grow">{!inOneWindow && saving.error()}</p>
        {!same(peak, DEFAULT_CALENDAR.peak) && (
          <Button variant="ghost" onPress={() => edit(DEFAULT_CALENDAR.peak)}>
            {t(words.reset)}
          </Button>
        )}
        <Button
          variant={unsaved ? 'primary' : 'secondary'}
          isPending={saving.pending}
          onPress={save}
        >
          {t(settingsWords.save)}
        </Button>
      </div>
    </>
  );
}
