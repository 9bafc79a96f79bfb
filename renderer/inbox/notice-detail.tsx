import type { ReactNode } from 'react';
import type { Notice } from '../../shared/notice';
import type { Text } from '../../shared/text';
import type { Route } from '../../shared/window';
import { words as shellWords } from '../shell/messages';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { removeTask } from '../tasks/actions';
import { words as taskWords } from '../tasks/messages';
import { TaskFacts } from '../tasks/task-facts';
import { ActionButton } from '../ui/action-button';
import { common } from '../ui/messages';
import { Pane, PaneSection } from '../ui/pane';
import { words } from './messages';

type Action = [label: Text, action: () => Promise<unknown>];

const goTo = (label: Text, route: Route): Action => [label, () => Promise.resolve(navigate(route))];
const settings = (section: string): Action =>
  goTo(words.openSettings, { view: 'settings', section });

/** What each kind of notice offers, the likeliest first. `task` is its task, if that still exists. */
function actionsOf(
  { id, kind, runId, url }: Notice,
  task?: { id: string; name: string },
): Action[] {
  const dismiss = (): Promise<unknown> => mutate('notices.dismiss', { id });
  const leave: Action = [common.dismiss, dismiss];
  const edit = task ? [goTo(words.openTask, { view: 'editor', taskId: task.id })] : [];
  switch (kind) {
    case 'start-host':
      return [
        [words.startHost, () => mutate('settings.update', { startHost: 'yes' }).then(dismiss)],
        [words.neverStartHost, () => mutate('settings.update', { startHost: 'no' }).then(dismiss)],
      ];
    case 'agent-task': {
      if (!task) return [leave];
      const undo: Action = [words.undo, async () => (await removeTask(task)) && dismiss()];
      return [[words.keep, dismiss], undo, ...edit];
    }
    case 'task-paused':
      if (!task) return [leave];
      return [
        [taskWords.resume, () => mutate('tasks.resume', { id: task.id }).then(dismiss)],
        goTo(taskWords.records, { view: 'records', taskId: task.id }),
        leave,
      ];
    case 'login':
    case 'host':
      return [goTo(shellWords.connection, { view: 'settings', section: 'dsh' }), leave];
    case 'calendar':
      return [settings('calendar'), leave];
    case 'no-price':
      return [settings('prices'), leave];
    case 'cost-limit':
    case 'token-limit':
      return [settings('runs'), ...edit, leave];
    case 'landed':
    case 'not-landed':
      return [goTo(words.openReview, { view: 'reviews', runId }), leave];
    case 'release':
      if (!url) return [leave];
      return [[words.openRelease, () => call('desktop.openLink', { url })], leave];
    case 'send-failed':
      return [settings('channels'), leave];
    case 'task-blocked':
    case 'storage':
    case 'port':
    case 'system':
    case 'proposal':
      return [...edit, leave];
  }
}

export function NoticeDetail({ notice }: { notice: Notice }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { data: task, loading } = useQuery(
    'tasks.get',
    notice.taskId ? { id: notice.taskId } : null,
  );
  const actions = loading ? [] : actionsOf(notice, task);
  return (
    <Pane
      title={t(notice.title)}
      meta={format.dateTime(notice.raisedAt)}
      actions={actions.map(([label, action], index) => (
        <ActionButton
          key={label.en}
          variant={index === 0 ? 'primary' : 'secondary'}
          action={action}
        >
          {t(label)}
        </ActionButton>
      ))}
    >
      <p className="verbatim">{t(notice.body)}</p>
      {task && (
        <PaneSection title={task.name}>
          <TaskFacts task={task} />
        </PaneSection>
      )}
    </Pane>
  );
}
