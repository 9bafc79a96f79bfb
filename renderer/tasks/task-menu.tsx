import {
  Copy,
  Ellipsis,
  FileDown,
  History,
  Pause,
  Pencil,
  Play,
  SkipForward,
  TextCursorInput,
  Trash2,
  Undo2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { inputWords } from '../../shared/messages/input';
import type { TaskSummary } from '../../shared/task/view';
import { exportFiles } from '../import/export-files';
import { exportWords } from '../import/messages';
import { attempt } from '../state/attempt';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { PAUSE_LENGTHS, pauseEnd } from '../state/pause';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { IconButton } from '../ui/button';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';
import { common } from '../ui/messages';
import { toast } from '../ui/toast';
import { canRun, openTask, removeTask, skipNext, undoSkip } from './actions';
import { askForInput } from './input-dialog';
import { words } from './messages';

export function PauseItems({ onPause }: { onPause: (until?: string) => void }): ReactNode {
  const t = useText();
  return PAUSE_LENGTHS.map((length) => (
    <MenuItem key={length} icon={Pause} onAction={() => onPause(pauseEnd(length))}>
      {t(words.pauseFor[length])}
    </MenuItem>
  ));
}

const OPEN_LABELS = {
  active: words.edit,
  paused: words.edit,
  ended: words.view,
  proposed: words.review,
};

async function exportTask(id: string): Promise<void> {
  const path = await exportFiles(id);
  if (path !== null) toast(exportWords.written(path));
}

export function TaskMenu({ task, tabStop }: { task: TaskSummary; tabStop: boolean }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { id, status, next, skippedDueAt } = task;
  return (
    <Menu
      trigger={
        <IconButton
          size="small"
          icon={Ellipsis}
          label={t(common.more)}
          excludeFromTabOrder={!tabStop}
        />
      }
    >
      <MenuItem icon={Pencil} onAction={() => openTask(task)}>
        {t(task.doneAt ? words.edit : OPEN_LABELS[status])}
      </MenuItem>
      <MenuItem icon={History} onAction={() => navigate({ view: 'records', taskId: id })}>
        {t(words.records)}
      </MenuItem>
      <MenuItem icon={Copy} onAction={() => navigate({ view: 'editor', copyOf: id })}>
        {t(words.duplicate)}
      </MenuItem>
      {status !== 'proposed' && (
        <MenuItem icon={FileDown} onAction={() => attempt(exportTask(id))}>
          {t(exportWords.filesStart)}
        </MenuItem>
      )}
      {(canRun(task) || task.doneAt || skippedDueAt) && <MenuSeparator />}
      {canRun(task) && task.target.kind !== 'notification' && (
        <MenuItem icon={TextCursorInput} onAction={() => askForInput(task)}>
          {t(inputWords.runWith)}
        </MenuItem>
      )}
      {status === 'active' && next && (
        <MenuItem
          icon={SkipForward}
          onAction={() => attempt(skipNext(id, next, format.dateTime(next.startsAt)))}
        >
          {t(words.skipNext)}
        </MenuItem>
      )}
      {skippedDueAt && (
        <MenuItem icon={Undo2} onAction={() => undoSkip(id, skippedDueAt)}>
          {t(words.undoSkip)}
        </MenuItem>
      )}
      {status === 'active' && (
        <PauseItems onPause={(until) => attempt(mutate('tasks.pause', { id, until }))} />
      )}
      {(status === 'paused' || task.doneAt) && (
        <MenuItem icon={Play} onAction={() => attempt(mutate('tasks.resume', { id }))}>
          {t(task.doneAt ? words.startAgain : words.resume)}
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem danger icon={Trash2} onAction={() => attempt(removeTask(task))}>
        {t(words.remove)}
      </MenuItem>
    </Menu>
  );
}
