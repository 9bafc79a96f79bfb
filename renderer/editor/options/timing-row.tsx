import type { ReactNode } from 'react';
import { OPTIONS, TIMING_MODES } from '../../../shared/task';
import { optionsOf } from '../../fields/options';
import { TimeField } from '../../fields/time-fields';
import { useEarlier } from '../../fields/use-earlier';
import { useText } from '../../state/use-text';
import { Segmented } from '../../ui/toggles';
import { Row, useForm } from '../form';
import { ruleWords as words } from '../rule-messages';

export function TimingRow(): ReactNode {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  const { timing } = draft;
  const earlier = useEarlier(timing.mode, timing);
  const about = words.aboutTiming[timing.mode];
  return (
    <Row hint={about && t(about)}>
      <Segmented
        label={t(OPTIONS.timing.label)}
        options={optionsOf(TIMING_MODES, t)}
        value={timing.mode}
        onChange={(mode) =>
          edit({
            timing: earlier(mode) ?? (mode === 'finish-by' ? { mode, time: '08:00' } : { mode }),
          })
        }
        error={timing.mode === 'finish-by' ? null : errorAt('timing')}
      />
      {timing.mode === 'finish-by' && (
        <TimeField
          hideLabel
          label={t(words.finishBy)}
          value={timing.time}
          onChange={(time) => edit({ timing: { ...timing, time } })}
          error={errorAt('timing')}
        />
      )}
    </Row>
  );
}
