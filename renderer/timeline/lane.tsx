import type { CSSProperties, ReactNode } from 'react';
import type { Timeline } from '../../shared/commands/app';
import { outcomeLabel, toneOf } from '../run/outcome';
import { navigate } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { words } from './messages';
import type { Scale } from './scale';

/** Dots any closer than this, in percent of the width, would run together. */
const DOT_ROOM = 1.6;

export function between(scale: Scale, from: string | number, to: string | number): CSSProperties {
  return { left: `${scale.at(from)}%`, width: `${scale.at(to) - scale.at(from)}%` };
}

/** One task's runs and planned starts. */
export function Lane({ row, scale }: { row: Timeline['rows'][number]; scale: Scale }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { taskId } = row;
  const runs = row.runs.filter(({ dueAt }) => Date.parse(dueAt) <= scale.to);
  const ran = runs.filter(
    ({ dueAt, state }) => state !== 'skipped' || Date.parse(dueAt) <= scale.now,
  );
  const earliest = row.moreBefore && row.runs.at(-1)?.dueAt;
  const starts = row.starts.filter((start) => Date.parse(start) <= scale.to);
  const dense = starts
    .map(scale.at)
    .some((left, index, lefts) => left - (lefts[index - 1] ?? -Infinity) < DOT_ROOM);
  const lastStart = row.starts.at(-1);
  const next = row.starts[0] && format.dateTime(row.starts[0]);
  return (
    <div
      className="lane"
      role="img"
      aria-label={t(words.summary(ran.length, next))}
      data-dense={dense || undefined}
    >
      {earliest && (
        <span
          className="lane-more"
          style={between(scale, 0, earliest)}
          title={t(words.moreBefore)}
        />
      )}
      {runs.map((run) => {
        const start = run.startedAt ?? run.dueAt;
        return (
          <span
            key={run.id}
            className="lane-run"
            data-tone={toneOf(run)}
            style={between(scale, start, run.startedAt ? (run.finishedAt ?? scale.now) : start)}
            title={`${t(outcomeLabel(run))} · ${format.brief(start, scale.now)}`}
            onClick={(event) => {
              event.stopPropagation();
              navigate({ view: 'records', taskId, runId: run.id });
            }}
          />
        );
      })}
      {starts.map((start, index) => (
        <span
          key={index}
          className="lane-start"
          style={{ left: `${scale.at(start)}%` }}
          title={format.dateTime(start)}
        />
      ))}
      {row.more && lastStart && (
        <span
          className="lane-more"
          style={between(scale, lastStart, scale.to)}
          title={t(words.more)}
        />
      )}
    </div>
  );
}
