import type { ReactNode } from 'react';
import { preferencesSchema } from '../../shared/settings';
import type { Text } from '../../shared/text';
import { DurationField } from '../fields/duration-field';
import { OnCommit } from '../fields/on-commit';
import { useRange } from '../fields/use-range';
import { useOverview } from '../state/store';
import { useText } from '../state/use-text';
import { CostLimits } from './cost-limits';
import { runWords as words } from './messages';
import { Group, Line } from './parts';
import { NumberSetting } from './setting-fields';
import { useTypedSetting } from './use-setting';

interface DurationSettingProps {
  name: 'requestWaitSeconds' | 'jobGraceSeconds';
  label: Text;
  about: Text;
}

function DurationSetting({ name, label, about }: DurationSettingProps): ReactNode {
  const t = useText();
  const { value, error, onChange, commit } = useTypedSetting(name, useOverview().settings[name], {
    ifInvalid: useRange().duration(preferencesSchema.shape[name]),
  });
  return (
    <Line label={t(label)} about={t(about)} error={error}>
      <OnCommit onCommit={commit}>
        <DurationField
          hideLabel
          label={t(label)}
          seconds={value}
          onChange={onChange}
          onUnitChosen={commit}
        />
      </OnCommit>
    </Line>
  );
}

export function RunsSection(): ReactNode {
  return (
    <>
      <Group>
        <NumberSetting name="maxConcurrentRuns" label={words.atOnce} about={words.atOnceHint} />
        <DurationSetting
          name="requestWaitSeconds"
          label={words.requestWait}
          about={words.requestWaitHint}
        />
        <DurationSetting name="jobGraceSeconds" label={words.jobGrace} about={words.jobGraceHint} />
        <NumberSetting
          name="failuresBeforePause"
          label={words.failures}
          about={words.failuresHint}
        />
      </Group>
      <Group title={words.tokens} about={words.tokensHint}>
        <NumberSetting large name="tokensPerRun" label={words.perRun} />
        <NumberSetting large name="tokensPerTaskPerDay" label={words.perTask} />
        <NumberSetting large name="tokensPerDay" label={words.perDay} />
      </Group>
      <CostLimits />
      <Group title={words.history}>
        <NumberSetting name="historyDays" label={words.historyDays} />
        <NumberSetting name="historyRuns" label={words.historyRuns} about={words.historyRunsHint} />
      </Group>
    </>
  );
}
