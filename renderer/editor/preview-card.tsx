import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Preview } from '../../shared/commands/tasks';
import { cityOf } from '../fields/zones';
import { same } from '../../shared/same';
import { useOverview } from '../state/store';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import type { Query } from '../state/use-query';
import { useText } from '../state/use-text';
import { previewWords as words } from './rule-messages';

export function PreviewCard({
  preview,
  children,
}: {
  preview: Query<Preview>;
  children: ReactNode;
}): ReactNode {
  const t = useText();
  const { data, problem } = preview;
  // What is true of every start is said once.
  const [note, ...otherNotes] = data?.entries.map((entry) => entry.note) ?? [];
  const sharedNote = otherNotes.every((other) => same(other, note)) ? note : null;
  return (
    <section className="card preview" aria-label={t(words.heading)}>
      <h2>{t(words.heading)}</h2>
      {problem && (
        <>
          <p className="muted">{t(words.incomplete)}</p>
          <p className="field-error unplaced">{t(problem.message)}</p>
        </>
      )}
      {data && (
        <>
          <p className="preview-sentence selectable" aria-live="polite">
            {t(data.sentence)}
          </p>
          {data.entries.length === 0 && <p className="faint small">{t(words.noTimes)}</p>}
          {sharedNote && <p className="faint small">{t(sharedNote)}</p>}
          <ol>
            {data.entries.map((entry) => (
              <Start
                key={entry.dueAt}
                entry={sharedNote ? { ...entry, note: null } : entry}
                zone={data.zone}
              />
            ))}
          </ol>
          {data.warnings.map((warning) => (
            <p key={warning.en} className="preview-warning">
              <TriangleAlert />
              {t(warning)}
            </p>
          ))}
          {children}
        </>
      )}
    </section>
  );
}

function Start({ entry, zone }: { entry: Preview['entries'][number]; zone: string }): ReactNode {
  const t = useText();
  const format = useFormat();
  const now = useNow();
  const { deviceZone } = useOverview();
  const at = entry.startsAt ?? entry.dueAt;
  const here = format.dateTime(at);
  const there = zone === deviceZone ? here : format.dateTime(at, zone);
  return (
    <li className="preview-start" data-skipped={entry.startsAt === null || undefined}>
      <time dateTime={at}>{here}</time>
      <span className="faint small">
        {entry.startsAt === null ? t(words.skipped) : format.relative(at, now)}
      </span>
      {there !== here && <p>{t(words.inZone(there, cityOf(zone)))}</p>}
      {entry.note && <p>{t(entry.note)}</p>}
    </li>
  );
}
