import type { ReactNode } from 'react';
import type { Text } from '../../shared/text';
import { CountField } from '../fields/count-field';
import { DateField } from '../fields/date-field';
import { DurationField } from '../fields/duration-field';
import { TimeField } from '../fields/time-fields';
import { useText } from '../state/use-text';
import { useForm } from './form';
import { wallText } from './rule-draft';
import { ruleWords as words } from './rule-messages';

/** The controls that follow the rule's kind on its line: "Daily … at 09:00". */
export function RuleLine(): ReactNode {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  const { rule } = draft;
  const word = (between: Text): ReactNode => <span className="muted">{t(between)}</span>;
  const field = (label: Text, path: string) =>
    ({ hideLabel: true, label: t(label), error: errorAt(`rule.${path}`) }) as const;
  const time = 'time' in rule && (
    <TimeField
      {...field(words.time, 'time')}
      value={rule.time}
      onChange={(typed) => edit({ rule: { ...rule, time: typed } })}
    />
  );

  switch (rule.kind) {
    case 'delay':
    case 'interval':
      return (
        <>
          {word(rule.kind === 'delay' ? words.in : words.every)}
          <DurationField
            {...field(words[rule.kind], 'seconds')}
            seconds={rule.seconds}
            onChange={(seconds) => edit({ rule: { ...rule, seconds } })}
          />
        </>
      );
    case 'once':
      return (
        <DateField
          {...field(words.dateAndTime, 'at')}
          time="09:00"
          placeholder="yyyy-mm-dd hh:mm"
          value={wallText(rule.at, rule.zone)}
          onChange={(at) => edit({ rule: { ...rule, at } })}
        />
      );
    case 'hourly':
      return (
        <>
          {word(words.atMinute)}
          <CountField
            {...field(words.minute, 'minute')}
            value={rule.minute}
            onChange={(minute) => edit({ rule: { ...rule, minute } })}
          />
          {word(words.minuteSuffix)}
        </>
      );
    case 'every-n-days':
      return (
        <>
          <CountField
            {...field(words.daysApart, 'every')}
            value={rule.every}
            onChange={(every) => edit({ rule: { ...rule, every } })}
          />
          {word(words.daysAt)}
          {time}
        </>
      );
    default:
      return (
        time && (
          <>
            {word(words.at)}
            {time}
          </>
        )
      );
  }
}
