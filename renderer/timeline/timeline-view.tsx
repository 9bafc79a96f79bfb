import './timeline.css';
import { ChartNoAxesGantt } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Timeline } from '../../shared/commands/app';
import { viewNames } from '../shell/messages';
import { StatusBanners } from '../shell/status-banners';
import { navigate } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useNarrow } from '../state/use-narrow';
import { useNow } from '../state/use-now';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { EmptyState, Unloaded } from '../ui/empty-state';
import { VirtualList } from '../ui/list';
import { common } from '../ui/messages';
import { PageHeader } from '../ui/page';
import { Segmented } from '../ui/toggles';
import { Backdrop, Legend } from './backdrop';
import { Lane } from './lane';
import { words } from './messages';
import { scaleOf, type Range } from './scale';

function Chart({ timeline, range }: { timeline: Timeline; range: Range }): ReactNode {
  const t = useText();
  const format = useFormat();
  const scale = scaleOf(range, useNow());
  const [cursor, setCursor] = useState(0);
  const { rows, tasksLeftOut } = timeline;
  const open = (index: number): void =>
    rows[index] && navigate({ view: 'records', taskId: rows[index].taskId });
  return (
    <>
      <div className="timeline">
        <Backdrop timeline={timeline} scale={scale} />
        <VirtualList
          role="listbox"
          label={t(viewNames.timeline)}
          count={rows.length}
          rowHeight={38}
          cursor={cursor}
          onMove={setCursor}
          keys={{ Enter: () => open(cursor) }}
          footer={
            tasksLeftOut > 0 && (
              <p className="list-note">{t(words.leftOut(format.number(tasksLeftOut)))}</p>
            )
          }
          renderRow={(index, props) => {
            const row = rows[index];
            if (!row) return null;
            return (
              <div key={row.taskId} {...props} onClick={() => open(index)}>
                <span className="lane-name truncate" title={row.name}>
                  {row.name}
                </span>
                <Lane row={row} scale={scale} />
              </div>
            );
          }}
        />
      </div>
      <Legend />
    </>
  );
}

export function TimelineView(): ReactNode {
  const t = useText();
  const [range, setRange] = useState<Range>(useNarrow() ? 'day' : 'week');
  const query = useQuery('timeline', {});
  const timeline = query.data;
  return (
    <>
      <PageHeader
        title={t(viewNames.timeline)}
        actions={
          <Segmented
            hideLabel
            label={t(words.range)}
            value={range}
            onChange={setRange}
            options={(['day', 'week'] as const).map((id) => ({ id, label: t(words.ranges[id]) }))}
          />
        }
      />
      <StatusBanners />
      {!timeline && <Unloaded query={query} />}
      {timeline?.rows.length === 0 && (
        <EmptyState
          icon={ChartNoAxesGantt}
          title={t(words.none)}
          actions={
            <Button onPress={() => navigate({ view: 'editor' })}>{t(common.newTask)}</Button>
          }
        >
          {t(words.noneAdvice)}
        </EmptyState>
      )}
      {timeline && timeline.rows.length > 0 && <Chart timeline={timeline} range={range} />}
    </>
  );
}
