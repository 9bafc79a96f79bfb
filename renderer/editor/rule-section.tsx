import type { ReactNode } from 'react';
import { isEvent } from '../../shared/task/events';
import { readsTimeOfDay } from '../../shared/task/read-rule';
import { optionsOf } from '../fields/options';
import { useEarlier } from '../fields/use-earlier';
import { ZoneField } from '../fields/zone-field';
import { useOverview } from '../state/store';
import { useText } from '../state/use-text';
import { Select } from '../ui/select';
import { Row, useForm } from './form';
import { HookRow } from './hook-row';
import { OptionRows } from './options/option-rows';
import { RuleBounds } from './rule-bounds';
import { RuleDetails } from './rule-details';
import { namesItsZone, takesBounds, withKind, withZone, type RuleKind } from './rule-draft';
import { RuleWords } from './rule-words';
import { RuleLine } from './rule-line';
import { ruleWords as words } from './rule-messages';

export function RuleSection(): ReactNode {
  const t = useText();
  const { deviceZone } = useOverview();
  const { draft, edit, errorAt, problem } = useForm();
  const { rule } = draft;
  const zone = rule.zone ?? deviceZone;
  const hasZone = isEvent(rule)
    ? zone !== deviceZone || readsTimeOfDay(draft)
    : !namesItsZone(rule);
  const hasBounds = takesBounds(rule);
  const earlier = useEarlier(rule.kind, rule);
  const changeKind = (kind: RuleKind): void => {
    if (kind === rule.kind) return;
    edit({ rule: withKind(rule, kind, Date.now(), earlier(kind)) });
  };
  return (
    <section className="editor-section">
      <h2>{t(words.heading)}</h2>
      <RuleWords hasZone={hasZone} hasBounds={hasBounds} />
      <Row>
        <Select
          className={isEvent(rule) ? 'long' : 'medium'}
          label={t(words.rule)}
          options={optionsOf(words.kinds, t).filter(({ id }) => id !== 'text' || id === rule.kind)}
          value={rule.kind}
          onChange={changeKind}
          error={problem?.field === 'rule' && rule.kind !== 'text' ? t(problem.message) : null}
        />
        <RuleLine key={rule.kind} />
      </Row>
      <RuleDetails />
      {hasZone && (
        <Row>
          <ZoneField
            value={zone}
            onChange={(chosen) => edit({ rule: withZone(rule, chosen) })}
            error={errorAt('rule.zone')}
          />
        </Row>
      )}
      <OptionRows group="start" />
      {hasBounds && <RuleBounds rule={rule} />}
      <HookRow />
    </section>
  );
}
