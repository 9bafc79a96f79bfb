import type { ReactNode } from 'react';
import { create } from 'zustand';
import { inputWords as words } from '../../shared/messages/input';
import type { TaskSummary } from '../../shared/task/view';
import { TypingDialog } from '../ui/typing-dialog';
import { runNow } from './actions';

type Asked = Pick<TaskSummary, 'id' | 'name'>;

/** Not kept in the task's row, which goes when the list sorts it out of sight. */
const useAsked = create<Asked | null>(() => null);

export const askForInput = ({ id, name }: Asked): void => useAsked.setState({ id, name }, true);

export function InputDialog(): ReactNode {
  const task = useAsked();
  if (!task) return null;
  return (
    <TypingDialog
      subject={task.id}
      title={words.title(task.name)}
      label={words.input}
      description={words.about}
      sendLabel={words.run}
      onSend={(input) => runNow(task.id, input)}
      onClose={() => useAsked.setState(null, true)}
    />
  );
}
