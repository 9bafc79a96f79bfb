import type { ReactNode } from 'react';
import type { Timeline } from '../../shared/commands/app';
import { stateLabels } from '../../shared/messages/runs';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { between } from './lane';
import { words } from './messages';
import type { Scale } from './scale';

/** How wide a label and half of "Now" are in the smallest window, in percent of the width. */
const LABEL_ROOM = 12;
const NOW_ROOM = 5;
/** Just under a day of the week's range, so that every whole day is named. */
const DAY_ROOM = 10;

/** The axis, the shading and the line at now, behind every lane. */
export function Backdrop({ timeline, scale }: { timeline: Timeline; scale: Scale }): ReactNode {
  const t = useText();
  const format = useFormat();
  const bands = { 'day-off': timeline.daysOff, peak: timeline.peak, absence: timeline.absences };
  const now = scale.at(scale.now);
  return (
    <div className="backdrop" aria-hidden>
      <div>
        {Object.entries(bands).flatMap(([kind, spans]) =>
          spans.map(({ from, to }) => (
            <span
              key={kind + from}
              className="band"
              data-band={kind}
              style={between(scale, from, to)}
            />
          )),
        )}
        {scale.ticks.map(({ instant, kind }) => {
          const left = scale.at(instant);
          const byNow =
            kind === 'hour' && left > now - NOW_ROOM - LABEL_ROOM && left < now + NOW_ROOM;
          const label = kind === 'day' ? format.weekday(instant) : format.time(instant);
          const fits = !byNow && left < 100 - (kind === 'day' ? DAY_ROOM : LABEL_ROOM);
          const isMinor = kind === 'hour' && new Date(instant).getHours() !== 12;
          return (
            <span key={instant} className="tick" data-kind={kind} style={{ left: `${left}%` }}>
              {fits && <span data-minor={isMinor || undefined}>{label}</span>}
            </span>
          );
        })}
        <span className="now-line" style={{ left: `${now}%` }}>
          <span>{t(words.now)}</span>
        </span>
      </div>
    </div>
  );
}

export function Legend(): ReactNode {
  const t = useText();
  const outcomes = [
    ['success', stateLabels.done],
    ['warning', stateLabels['needs-you']],
    ['danger', stateLabels.failed],
  ] as const;
  const bands = [
    ['peak', words.peak],
    ['day-off', words.daysOff],
    ['absence', words.asleep],
  ] as const;
  return (
    <ul className="legend timeline-legend">
      {outcomes.map(([tone, label]) => (
        <li key={tone}>
          <span className="lane-run" data-tone={tone} />
          {t(label)}
        </li>
      ))}
      <li>
        <span className="lane-start" />
        {t(words.planned)}
      </li>
      {bands.map(([band, label]) => (
        <li key={band}>
          <span className="band" data-band={band} />
          {t(label)}
        </li>
      ))}
    </ul>
  );
}
