import './records.css';
import { Download, History, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RunFilter } from '../../shared/commands/runs';
import { RunDetail } from '../run/run-detail';
import { BackToList } from '../shell/back-to-list';
import { viewNames } from '../shell/messages';
import { StatusBanners } from '../shell/status-banners';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate, navigateAndKeep, type RouteOf } from '../state/navigation';
import { useKept } from '../state/use-kept';
import { useNow } from '../state/use-now';
import { useShortcut } from '../state/use-shortcut';
import { useText } from '../state/use-text';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { PageHeader } from '../ui/page';
import { toast } from '../ui/toast';
import { Segmented } from '../ui/toggles';
import { ViewSearch } from '../ui/view-search';
import { FilterFields } from './filter-fields';
import { NO_FILTERS, toRunFilter, type Filters } from './filters';
import { words } from './messages';
import { RecordList } from './record-list';
import { TaskPicker } from './task-picker';
import { Usage } from './usage';

async function exportRecords(filter: RunFilter): Promise<void> {
  const path = await call('desktop.chooseSavePath', { name: 'belfry-records.csv' });
  if (path === null) return;
  const { records } = await mutate('export.records', { path, ...filter });
  toast(words.exported(records));
}

function NoRecords({ onClear }: { onClear: (() => void) | null }): ReactNode {
  const t = useText();
  const showTasks = (): void => navigate({ view: 'tasks' });
  return (
    <EmptyState
      icon={onClear ? SearchX : History}
      title={t(onClear ? words.noMatch : words.none)}
      actions={
        <Button onPress={onClear ?? showTasks}>{t(onClear ? words.clear : words.showTasks)}</Button>
      }
    >
      {t(onClear ? words.noMatchAdvice : words.noneAdvice)}
    </EmptyState>
  );
}

export function RecordsView({
  route: { taskId, runId },
}: {
  route: RouteOf<'records'>;
}): ReactNode {
  const t = useText();
  const [chosenTab, setTab] = useState<'runs' | 'usage'>('runs');
  const [filters, setFilters] = useKept('records.filters', NO_FILTERS);
  const [resets, setResets] = useState(0);
  const tab = runId ? 'runs' : chosenTab;
  const filter = toRunFilter(filters, taskId, useNow());
  const filtered = filters.outcome !== 'all' || filters.period !== 'all' || filters.search !== '';

  const change = (changed: Partial<Filters>): void => setFilters({ ...filters, ...changed });
  const clear = (): void => {
    setFilters(NO_FILTERS);
    setResets(resets + 1);
  };
  const show = (id?: string): void => navigate({ view: 'records', taskId, runId: id });
  useShortcut('escape', runId ? () => show() : null);
  const picker = (
    <TaskPicker
      taskId={taskId}
      onChange={(id) => navigateAndKeep({ view: 'records', taskId: id })}
    />
  );

  return (
    <>
      <PageHeader
        title={t(viewNames.records)}
        leading={runId && <BackToList route={{ view: 'records', taskId }} />}
        actions={
          tab === 'runs' && (
            <ActionButton variant="ghost" icon={Download} action={() => exportRecords(filter)}>
              {t(words.export)}
            </ActionButton>
          )
        }
      >
        <Segmented
          hideLabel
          label={t(words.show)}
          value={tab}
          onChange={(next) => {
            setTab(next);
            show();
          }}
          options={(['runs', 'usage'] as const).map((id) => ({ id, label: t(words[id]) }))}
        />
      </PageHeader>
      <StatusBanners />
      {tab === 'usage' ? (
        <Usage taskId={taskId} picker={picker} />
      ) : (
        <>
          <div className="page-toolbar">
            {picker}
            <FilterFields filters={filters} onChange={change} />
            <ViewSearch
              key={resets}
              first={filters.search}
              label={t(words.search)}
              onSearch={(search) => change({ search })}
            />
          </div>
          <div className="split">
            <div className="split-list records">
              <RecordList
                key={JSON.stringify(filter)}
                filter={filter}
                runId={runId}
                onChoose={show}
                empty={<NoRecords onClear={filtered ? clear : null} />}
              />
            </div>
            {runId && (
              <div className="split-detail">
                <RunDetail key={runId} runId={runId} chosen evidenceFirst onClose={() => show()} />
              </div>
            )}
          </div>
        </>
      )}
    </>
  );
}
