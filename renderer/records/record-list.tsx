import { useState, type HTMLAttributes, type ReactNode } from 'react';
import type { RunFilter } from '../../shared/commands/runs';
import { chargeText } from '../../shared/money/format';
import { totalTokens, type RunSummary } from '../../shared/run';
import { durationOf } from '../run/evidence';
import { evidenceWords, words as runWords } from '../run/messages';
import { gistOf, OutcomeIcon } from '../run/outcome';
import { viewNames } from '../shell/messages';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useText } from '../state/use-text';
import { Unloaded } from '../ui/empty-state';
import { VirtualList } from '../ui/list';
import { words } from './messages';
import { useRecordFeed } from './record-feed';

const READ_AHEAD = 40;

interface RowProps extends HTMLAttributes<HTMLElement> {
  run: RunSummary;
  now: number;
}

function RecordRow({ run, now, ...row }: RowProps): ReactNode {
  const t = useText();
  const format = useFormat();
  const took = durationOf(run);
  const tokens = totalTokens(run.tokens);
  return (
    <div {...row}>
      {run.unread && <span className="unread-dot" role="img" aria-label={t(runWords.unread)} />}
      <span className="record-task row">
        <OutcomeIcon run={run} />
        <span className="truncate">{run.taskName}</span>
      </span>
      <span className="record-gist truncate">
        {run.occurrences > 1 && `${format.number(run.occurrences)} × `}
        {t(gistOf(run))}
      </span>
      <span className="record-figure">{took !== null && format.duration(took)}</span>
      <span className="record-figure">{tokens > 0 && format.tokens(tokens)}</span>
      <span className="record-figure record-cost">
        {run.cost && t(chargeText(run.cost, run.cost.currency))}
      </span>
      <time className="record-due" dateTime={run.dueAt} title={format.dateTime(run.dueAt)}>
        {format.when(run.dueAt, now)}
      </time>
    </div>
  );
}

interface RecordListProps {
  /** Fixed for the life of the list: give it a `key` that changes with the filter. */
  filter: RunFilter;
  runId: string | undefined;
  onChoose: (runId: string) => void;
  empty: ReactNode;
}

export function RecordList({ filter, runId, onChoose, empty }: RecordListProps): ReactNode {
  const t = useText();
  const format = useFormat();
  const now = useNow();
  const [lastDrawn, setLastDrawn] = useState(0);
  const feed = useRecordFeed(filter, lastDrawn + READ_AHEAD);

  if (!feed.data) return <Unloaded query={feed} />;
  const { items, next, prunedBefore } = feed.data;
  const pruned = next === null && prunedBefore && prunedBefore > (filter.dueFrom ?? '') && (
    <p className="list-note">{t(words.pruned(format.dateTime(prunedBefore)))}</p>
  );
  if (items.length === 0)
    return (
      <>
        {empty}
        {pruned}
      </>
    );
  return (
    <>
      <div className="list-heading" aria-hidden>
        <span className="record-task">{t(words.task)}</span>
        <span className="record-gist">{t(words.result)}</span>
        <span className="record-figure">{t(evidenceWords.took)}</span>
        <span className="record-figure">{t(evidenceWords.tokens)}</span>
        <span className="record-figure record-cost">{t(evidenceWords.cost)}</span>
        <span className="record-due">{t(words.due)}</span>
      </div>
      <VirtualList
        role="listbox"
        label={t(viewNames.records)}
        count={items.length}
        rowHeight={36}
        cursor={items.findIndex((run) => run.id === runId)}
        onMove={(index) => items[index] && onChoose(items[index].id)}
        onRange={(_first, last) => setLastDrawn(last)}
        footer={pruned}
        renderRow={(index, row) => {
          const run = items[index];
          if (!run) return null;
          return (
            <RecordRow key={run.id} {...row} run={run} now={now} onClick={() => onChoose(run.id)} />
          );
        }}
      />
    </>
  );
}
