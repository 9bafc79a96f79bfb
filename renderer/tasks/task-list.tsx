import { useCallback, useState, type ReactNode } from 'react';
import type { TaskSummary } from '../../shared/task/view';
import type { WindowInput } from '../../shared/window';
import { viewNames } from '../shell/messages';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { useNow } from '../state/use-now';
import { useQuery } from '../state/use-query';
import { useShortcut } from '../state/use-shortcut';
import { useText } from '../state/use-text';
import { Unloaded } from '../ui/empty-state';
import { VirtualList } from '../ui/list';
import { Checkbox } from '../ui/toggles';
import { canRun, openTask, removeTask, runNow } from './actions';
import { BulkBar } from './bulk-bar';
import { words } from './messages';
import { TaskRow } from './task-row';

type TaskFilter = WindowInput<'tasks.ids'>;

/** Only three steps' worth of tasks is ever held: those in sight, and some on either side. */
const STEP = 50;

export function TaskList({ filter, empty }: { filter: TaskFilter; empty: ReactNode }): ReactNode {
  const t = useText();
  const now = useNow();
  const [offset, setOffset] = useState(0);
  const [place, setPlace] = useState<{ index: number; id?: string }>({ index: 0 });
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const query = useQuery('tasks.browse', { ...filter, offset, limit: 3 * STEP });
  const { items = [], total = 0 } = query.data ?? {};
  const first = query.asked?.offset ?? 0;

  // Tasks change places as they run or pause, and the cursor goes along with its task.
  const found = items.findIndex((task) => task.id === place.id);
  const cursor = found >= 0 ? first + found : Math.min(place.index, total - 1);
  const current = items[cursor - first];
  const moveTo = (index: number): void => setPlace({ index, id: items[index - first]?.id });

  const toggle = useCallback(({ id }: TaskSummary): void => {
    setSelected((before) => {
      const after = new Set(before);
      if (!after.delete(id)) after.add(id);
      return after;
    });
  }, []);
  const clear = (): void => setSelected(new Set());
  const selectAll = (): void =>
    attempt(call('tasks.ids', filter).then((ids) => setSelected(new Set(ids))));
  const togglePause = ({ id, status }: TaskSummary): void =>
    attempt(mutate(status === 'paused' ? 'tasks.resume' : 'tasks.pause', { id }));
  const runnable = current && canRun(current) ? current : undefined;
  const remove = current && selected.size === 0 ? () => attempt(removeTask(current)) : null;
  useShortcut('x', current ? () => toggle(current) : null);
  useShortcut('r', runnable ? () => attempt(runNow(runnable.id)) : null);
  useShortcut('p', runnable ? () => togglePause(runnable) : null);
  useShortcut('delete', remove);
  useShortcut('backspace', remove);

  if (!query.data) return <Unloaded query={query} />;
  if (total === 0) return empty;
  return (
    <div className="task-list" data-selecting={selected.size > 0 || undefined}>
      <div className="list-heading">
        <Checkbox
          hideLabel
          className="task-select"
          label={t(words.selectAll)}
          isSelected={selected.size >= total}
          isIndeterminate={selected.size > 0 && selected.size < total}
          onChange={(all) => (all ? selectAll() : clear())}
        />
        <span className="task-name">{t(words.task)}</span>
        <span className="task-next">{t(words.next)}</span>
        <span className="task-health">{t(words.health)}</span>
        <span className="task-recent">{t(words.recent)}</span>
        <span className="task-buttons" />
      </div>
      <VirtualList
        role="grid"
        label={t(viewNames.tasks)}
        count={total}
        rowHeight={52}
        cursor={cursor}
        onMove={moveTo}
        keys={current && { Enter: () => openTask(current), ' ': () => toggle(current) }}
        onRange={(top) => setOffset(Math.max(0, Math.round(top / STEP) - 1) * STEP)}
        renderRow={(index, row) => {
          const task = items[index - first];
          if (!task) return null;
          return (
            <TaskRow
              key={task.id}
              row={row}
              task={task}
              now={now}
              atCursor={index === cursor}
              selected={selected.has(task.id)}
              onToggle={toggle}
            />
          );
        }}
      />
      {selected.size > 0 && <BulkBar ids={[...selected]} onDone={clear} />}
    </div>
  );
}
