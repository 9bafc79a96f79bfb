import './editor.css';
import { FileQuestion } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { TaskView } from '../../shared/task/view';
import { navigate, type RouteOf } from '../state/navigation';
import { useOverview } from '../state/store';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { EmptyState, Loading } from '../ui/empty-state';
import { blankDraft, copyOf, draftOf, reminderDraft, type Draft } from './draft';
import { Editor } from './editor';
import { editorWords as words } from './messages';

export function EditorView({ route }: { route: RouteOf<'editor'> }): ReactNode {
  return <Opening key={JSON.stringify(route)} route={route} />;
}

function Opening({ route }: { route: RouteOf<'editor'> }): ReactNode {
  const t = useText();
  const { deviceZone } = useOverview();
  const id = route.taskId ?? route.copyOf;
  const query = useQuery('tasks.get', id === undefined ? null : { id });
  // The draft outlives a task that is deleted meanwhile, so the last one read is kept.
  const [task, setTask] = useState<TaskView | null>(null);
  if (query.data && query.data !== task) setTask(query.data);

  const firstDraft = (): Draft => {
    if (!task) return route.reminder ? reminderDraft(deviceZone) : blankDraft(deviceZone, '');
    return route.taskId ? draftOf(task) : copyOf(task, t(words.copySuffix), Date.now());
  };
  if (id === undefined || task) {
    return <Editor firstDraft={firstDraft} stored={route.taskId ? task : null} />;
  }
  if (!query.problem) return <Loading />;
  return (
    <EmptyState
      icon={FileQuestion}
      title={t(words.cannotOpen)}
      actions={<Button onPress={() => navigate({ view: 'tasks' })}>{t(words.backToTasks)}</Button>}
    >
      {t(query.problem.message)}
    </EmptyState>
  );
}
