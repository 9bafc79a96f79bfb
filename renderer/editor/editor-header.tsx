import { ArrowLeft, Copy, FlaskConical, History } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { TaskView } from '../../shared/task/view';
import { navigate } from '../state/navigation';
import { useShortcut } from '../state/use-shortcut';
import { useText } from '../state/use-text';
import { Button, IconButton } from '../ui/button';
import { PageHeader } from '../ui/page';
import { useForm } from './form';
import { editorWords as words, testWords } from './messages';
import type { Editing } from './use-editing';

interface HeaderProps {
  editing: Editing;
  stored: TaskView | null;
}

export function EditorHeader({ editing, stored }: HeaderProps): ReactNode {
  const t = useText();
  const { draft, readOnly } = useForm();
  const leave = (): void => navigate({ view: 'tasks' });
  useShortcut('escape', leave);
  const untitled = draft.target.kind === 'notification' ? words.newReminder : words.newTask;
  return (
    <PageHeader
      title={stored?.name ?? t(untitled)}
      leading={
        <IconButton
          icon={ArrowLeft}
          label={t(words.backToTasks)}
          shortcut="escape"
          onPress={leave}
        />
      }
      actions={
        <>
          {stored && (
            <IconButton
              icon={History}
              label={t(words.records)}
              onPress={() => navigate({ view: 'records', taskId: stored.id })}
            />
          )}
          {stored && readOnly ? (
            <Button
              variant="primary"
              icon={Copy}
              onPress={() => navigate({ view: 'editor', copyOf: stored.id })}
            >
              {t(words.duplicate)}
            </Button>
          ) : (
            <>
              <Button
                icon={FlaskConical}
                isPending={editing.busy === 'testing'}
                onPress={editing.test}
              >
                {t(testWords.testRun)}
              </Button>
              <SaveButton editing={editing} stored={stored} />
            </>
          )}
        </>
      }
    >
      {stored && editing.unsaved && <span className="faint small unsaved">{t(words.unsaved)}</span>}
    </PageHeader>
  );
}

function SaveButton({ editing, stored }: HeaderProps): ReactNode {
  const t = useText();
  const holder = useRef<HTMLSpanElement>(null);
  // A searchable list takes what was typed when it is left, so the keys move the focus as a click would.
  const press = (): void => {
    const button = holder.current?.querySelector('button');
    flushSync(() => button?.focus());
    button?.click();
  };
  useShortcut('mod+s', press);
  useShortcut('mod+enter', press);
  return (
    <span ref={holder} className="row">
      <Button
        variant="primary"
        shortcut="mod+s"
        isPending={editing.busy === 'saving'}
        onPress={editing.save}
      >
        {t(stored ? words.save : words.create)}
      </Button>
    </span>
  );
}
