import type { ReactNode } from 'react';
import { BOUNDS, type Bounds } from '../../shared/calendar/parse-schedule';
import { CountField } from '../fields/count-field';
import { DateField } from '../fields/date-field';
import { optionsOf } from '../fields/options';
import { HoursField } from '../fields/time-fields';
import { useText } from '../state/use-text';
import { Select } from '../ui/select';
import { Fold, Row, useForm } from './form';
import { isBounded, wallText, type RepeatingRule } from './rule-draft';
import { ruleWords as words } from './rule-messages';

const FIELDS = BOUNDS.map((bound) => `rule.${bound}`);

export function RuleBounds({ rule }: { rule: RepeatingRule }): ReactNode {
  const t = useText();
  const { edit, errorAt } = useForm();
  const set = (bounds: Bounds): void => edit({ rule: { ...rule, ...bounds } });
  const endError = errorAt('rule.activeHours.to');
  return (
    <Fold title={t(words.bounds)} fields={FIELDS} defaultExpanded={isBounded(rule)}>
      <Row>
        <Select
          className="medium"
          label={t(words.days)}
          options={optionsOf(words.dayFilters, t)}
          value={rule.days ?? 'all'}
          onChange={(days) => set({ days: days === 'all' ? undefined : days })}
          error={errorAt('rule.days')}
        />
      </Row>
      <Row>
        <HoursField
          label={t(words.activeHours)}
          value={rule.activeHours ?? { from: '', to: '' }}
          onChange={(hours) => set({ activeHours: hours.from || hours.to ? hours : undefined })}
          error={endError ? null : errorAt('rule.activeHours')}
          endError={endError}
        />
      </Row>
      <Row>
        <DateField
          label={t(words.start)}
          placeholder={t(words.now)}
          value={wallText(rule.start ?? '', rule.zone)}
          onChange={(start) => set({ start: start || undefined })}
          error={errorAt('rule.start')}
        />
      </Row>
      <Row>
        <DateField
          label={t(words.end)}
          placeholder={t(words.never)}
          value={wallText(rule.end ?? '', rule.zone)}
          onChange={(end) => set({ end: end || undefined })}
          error={errorAt('rule.end')}
        />
      </Row>
      <Row>
        <CountField
          className="medium"
          label={t(words.count)}
          placeholder={t(words.unlimited)}
          value={rule.count}
          onChange={(count) => set({ count })}
          onClear={() => set({ count: undefined })}
          error={errorAt('rule.count')}
        />
      </Row>
    </Fold>
  );
}
