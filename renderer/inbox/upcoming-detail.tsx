import { Pencil, Play, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { reasonMessages } from '../../shared/messages/runs';
import type { NextRun } from '../../shared/task/view';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { openTask, runNow, skipNext } from '../tasks/actions';
import { words } from '../tasks/messages';
import { TaskFacts } from '../tasks/task-facts';
import { TaskMenu } from '../tasks/task-menu';
import { ActionButton } from '../ui/action-button';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Unloaded } from '../ui/empty-state';
import { Pane } from '../ui/pane';

export function UpcomingDetail({ taskId: id, ...next }: NextRun & { taskId: string }): ReactNode {
  const { startsAt } = next;
  const t = useText();
  const format = useFormat();
  const now = useNow();
  const query = useQuery('tasks.get', { id });
  const task = query.data;
  if (!task) return <Unloaded query={query} />;
  const { state, reason } = task.health;
  const block = state === 'blocked' && reason && reasonMessages[reason];
  return (
    <Pane
      title={task.name}
      meta={[t(words.next), format.when(startsAt, now), format.relative(startsAt, now)].join(' · ')}
      tools={<TaskMenu task={task} tabStop />}
      actions={
        <>
          <ActionButton icon={Play} action={() => runNow(id)}>
            {t(words.runNow)}
          </ActionButton>
          <ActionButton
            icon={SkipForward}
            action={() => skipNext(id, next, format.dateTime(startsAt))}
          >
            {t(words.skipNext)}
          </ActionButton>
          <Button icon={Pencil} onPress={() => openTask(task)}>
            {t(words.edit)}
          </Button>
        </>
      }
    >
      {block && (
        <Banner tone="danger" title={t(block.label)}>
          {t(block.advice)}
        </Banner>
      )}
      {task.warnings.map((warning) => (
        <Banner key={warning.en} tone="warning">
          {t(warning)}
        </Banner>
      ))}
      <TaskFacts task={task} />
    </Pane>
  );
}
