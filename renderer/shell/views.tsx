import { useState, type ReactNode } from 'react';
import type { Route } from '../../shared/window';
import { InboxView } from '../inbox/inbox-view';
import { useOverview } from '../state/store';
import { lazily } from '../ui/lazily';

// The window opens on the inbox. Every other view loads when it is first shown.
const TasksView = lazily(async () => (await import('../tasks/tasks-view')).TasksView);
const RecordsView = lazily(async () => (await import('../records/records-view')).RecordsView);
const ReviewsView = lazily(async () => (await import('../review/reviews-view')).ReviewsView);
const TimelineView = lazily(async () => (await import('../timeline/timeline-view')).TimelineView);
const EditorView = lazily(async () => (await import('../editor/editor-view')).EditorView);
const SettingsView = lazily(async () => (await import('../settings/settings-view')).SettingsView);
const FirstRun = lazily(async () => (await import('../first-run/first-run')).FirstRun);

export function View({ route }: { route: Route }): ReactNode {
  const { settings, counts } = useOverview();
  // Decided once, since the first run goes on after it has made a task.
  const [noTasks] = useState(counts.active + counts.paused + counts.ended + counts.proposed === 0);
  const firstRun = noTasks && !settings.firstRunDone;
  switch (route.view) {
    case 'inbox':
      return firstRun && !route.runId ? <FirstRun /> : <InboxView route={route} />;
    case 'tasks':
      return <TasksView />;
    case 'records':
      return <RecordsView route={route} />;
    case 'reviews':
      return <ReviewsView route={route} />;
    case 'timeline':
      return <TimelineView />;
    case 'editor':
      return <EditorView route={route} />;
    case 'settings':
      return <SettingsView route={route} />;
  }
}
