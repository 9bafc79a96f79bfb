import { Plus, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { statusLabels } from '../../shared/messages/runs';
import { TASK_STATUSES, type TaskStatus } from '../../shared/task/view';
import { viewNames } from '../shell/messages';
import { StatusBanners } from '../shell/status-banners';
import { navigate } from '../state/navigation';
import { useOverview } from '../state/store';
import { useFormat } from '../state/use-format';
import { useKept } from '../state/use-kept';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { common } from '../ui/messages';
import { PageHeader } from '../ui/page';
import { Segmented } from '../ui/toggles';
import { ViewSearch } from '../ui/view-search';
import { words } from './messages';
import { InputDialog } from './input-dialog';
import { NoTasks } from './no-tasks';
import { TaskList } from './task-list';

export function TasksView(): ReactNode {
  const t = useText();
  const format = useFormat();
  const { counts } = useOverview();
  const [status, setStatus] = useKept<TaskStatus | 'all'>('tasks.status', 'all');
  const [search, setSearch] = useKept('tasks.search', '');
  const [resets, setResets] = useState(0);
  const total = TASK_STATUSES.reduce((sum, each) => sum + counts[each], 0);
  const statuses = TASK_STATUSES.filter(
    (each) => each !== 'proposed' || each === status || counts.proposed > 0,
  );
  const showAll = (): void => {
    setStatus('all');
    setSearch('');
    setResets(resets + 1);
  };

  return (
    <>
      <PageHeader
        title={t(viewNames.tasks)}
        actions={
          total > 0 && (
            <Button variant="primary" icon={Plus} onPress={() => navigate({ view: 'editor' })}>
              {t(common.newTask)}
            </Button>
          )
        }
      />
      <StatusBanners />
      <InputDialog />
      {total === 0 ? (
        <NoTasks />
      ) : (
        <>
          <div className="page-toolbar">
            <Segmented<TaskStatus | 'all'>
              hideLabel
              label={t(words.status)}
              value={status}
              onChange={setStatus}
              options={[
                { id: 'all', label: t(words.all), description: format.number(total) },
                ...statuses.map((id) => ({
                  id,
                  label: t(statusLabels[id]),
                  description: format.number(counts[id]),
                })),
              ]}
            />
            <ViewSearch key={resets} first={search} label={t(words.search)} onSearch={setSearch} />
          </div>
          {/* A new filter starts a new list, so that no task stays selected out of sight. */}
          <TaskList
            key={`${status} ${search}`}
            filter={{ status: status === 'all' ? undefined : status, search: search || undefined }}
            empty={
              <EmptyState
                icon={SearchX}
                title={t(words.noMatch)}
                actions={<Button onPress={showAll}>{t(words.showAll)}</Button>}
              >
                {t(words.noMatchAdvice)}
              </EmptyState>
            }
          />
        </>
      )}
    </>
  );
}
