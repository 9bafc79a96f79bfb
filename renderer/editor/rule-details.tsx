import { useState, type ReactElement, type ReactNode } from 'react';
import { CountField } from '../fields/count-field';
import { DateField } from '../fields/date-field';
import { matches } from '../fields/matches';
import { optionsOf } from '../fields/options';
import { Picker } from '../fields/picker';
import { weekdayOptions, WeekdaysField } from '../fields/time-fields';
import { useEarlier } from '../fields/use-earlier';
import { useQuery } from '../state/use-query';
import { useLocale, useText } from '../state/use-text';
import { Select } from '../ui/select';
import { TextArea, TextField } from '../ui/text-field';
import { Segmented } from '../ui/toggles';
import { Row, useForm } from './form';
import type { RuleOf } from './rule-draft';
import { ruleWords as words } from './rule-messages';

/** What a kind of rule needs beyond its first line. A kind that is left out is a type error. */
export function RuleDetails(): ReactElement | null {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  const { rule } = draft;
  switch (rule.kind) {
    case 'every-n-days':
      return (
        <Row>
          <DateField
            label={t(words.firstDay)}
            placeholder={t(words.soonest)}
            value={rule.firstDay ?? ''}
            onChange={(day) => edit({ rule: { ...rule, firstDay: day || undefined } })}
            error={errorAt('rule.firstDay')}
          />
        </Row>
      );
    case 'weekly':
      return (
        <Row>
          <WeekdaysField
            label={t(words.weekdays)}
            value={rule.weekdays}
            onChange={(weekdays) => edit({ rule: { ...rule, weekdays } })}
            error={errorAt('rule.weekdays')}
          />
        </Row>
      );
    case 'monthly':
      return <DayOfMonth rule={rule} />;
    case 'cron':
      return (
        <Row>
          <TextField
            mono
            className="wide"
            label={t(words.expression)}
            description={t(words.cronHint)}
            value={rule.expression}
            onChange={(expression) => edit({ rule: { ...rule, expression } })}
            error={errorAt('rule.expression')}
          />
        </Row>
      );
    case 'rrule':
      return (
        <Row>
          <TextArea
            mono
            className="wide"
            rows={3}
            label={t(words.rruleText)}
            description={t(words.rruleHint)}
            value={rule.text}
            onChange={(text) => edit({ rule: { ...rule, text } })}
            error={errorAt('rule.text')}
          />
        </Row>
      );
    case 'files':
      return (
        <Row>
          <TextField
            mono
            className="wide"
            label={t(words.glob)}
            description={t(words.globHint)}
            value={rule.glob}
            onChange={(glob) => edit({ rule: { ...rule, glob } })}
            error={errorAt('rule.glob')}
          />
        </Row>
      );
    case 'commit':
      return (
        <Row>
          <TextField
            mono
            className="wide"
            label={t(words.ref)}
            description={t(words.refHint)}
            value={rule.ref}
            onChange={(ref) => edit({ rule: { ...rule, ref } })}
            error={errorAt('rule.ref')}
          />
        </Row>
      );
    case 'after-task':
      return <FollowedTask rule={rule} />;
    case 'text':
    case 'delay':
    case 'once':
    case 'interval':
    case 'hourly':
    case 'daily':
    case 'manual':
    case 'reboot':
      return null;
  }
}

function DayOfMonth({ rule }: { rule: RuleOf<'monthly'> }): ReactNode {
  const t = useText();
  const locale = useLocale();
  const { edit, errorAt } = useForm();
  const { on } = rule;
  const set = (day: typeof on): void => edit({ rule: { ...rule, on: day } });
  const earlier = useEarlier(typeof on, on);
  const plainMode = on === 'last' ? on : 'day';
  return (
    <Row>
      <Select<string | number>
        className="medium"
        label={t(words.monthlyBy)}
        options={[
          ...optionsOf(words.monthlyModes, t),
          ...words.nths.map(([nth, label]) => ({ id: nth, label: t(label) })),
        ]}
        value={typeof on === 'object' ? on.nth : plainMode}
        onChange={(id) => {
          const byWeekday = earlier('object');
          const weekday = typeof byWeekday === 'object' ? byWeekday.weekday : 1;
          if (typeof id === 'number') set({ nth: id, weekday });
          else set(id === 'last' ? id : (earlier('number') ?? 1));
        }}
      />
      {typeof on === 'number' && (
        <CountField
          hideLabel
          label={t(words.dayOfMonth)}
          value={on}
          onChange={set}
          error={errorAt('rule.on')}
        />
      )}
      {typeof on === 'object' && (
        <Select
          hideLabel
          className="short"
          label={t(words.weekday)}
          options={weekdayOptions('long', locale)}
          value={on.weekday}
          onChange={(day) => set({ ...on, weekday: day })}
          error={errorAt('rule.on')}
        />
      )}
    </Row>
  );
}

function FollowedTask({ rule }: { rule: RuleOf<'after-task'> }): ReactNode {
  const t = useText();
  const { edit, errorAt, taskId } = useForm();
  const [search, setSearch] = useState<string | null>(null);
  const found = useQuery('tasks.browse', { search: search?.slice(0, 200), limit: 50 });
  const followed = useQuery('tasks.get', rule.taskId ? { id: rule.taskId } : null);
  const options = (found.data?.items ?? [])
    .filter(({ id, name }) => id !== taskId && matches(name, search ?? ''))
    .map(({ id, name }) => ({ id, label: name }));
  return (
    <>
      <Row>
        <Picker
          className="wide"
          label={t(words.follows)}
          placeholder={t(words.followsPlaceholder)}
          description={t(words.followsHint)}
          options={options}
          value={rule.taskId}
          valueLabel={followed.data?.name ?? ''}
          onChange={(id) => edit({ rule: { ...rule, taskId: id } })}
          search={search}
          onSearch={setSearch}
          error={errorAt('rule.taskId')}
        />
      </Row>
      <Row>
        <Segmented
          label={t(words.followsOn)}
          options={optionsOf(words.followsOns, t)}
          value={rule.on ?? 'done'}
          onChange={(on) => edit({ rule: { ...rule, on } })}
        />
      </Row>
    </>
  );
}
