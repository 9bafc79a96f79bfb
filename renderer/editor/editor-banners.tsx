import type { ReactNode } from 'react';
import { HAS_HAPPENED, reasonMessages } from '../../shared/messages/runs';
import type { Problem } from '../../shared/refusal';
import type { TaskView } from '../../shared/task/view';
import { mutate } from '../state/mutate';
import { useText } from '../state/use-text';
import { words as taskWords } from '../tasks/messages';
import { ActionButton } from '../ui/action-button';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { useForm } from './form';
import { editorWords as words } from './messages';
import type { Editing } from './use-editing';

interface BannersProps {
  editing: Editing;
  stored: TaskView | null;
}

export function EditorBanners({ editing, stored }: BannersProps): ReactNode {
  const t = useText();
  const { readOnly } = useForm();
  const status = stored?.status;
  const reason = stored?.health.state === 'blocked' ? stored.health.reason : null;
  return (
    <div className="editor-banners">
      {readOnly && status === 'ended' && (
        <Banner title={t(words.ended)}>{t(words.endedAdvice)}</Banner>
      )}
      {stored?.doneAt && (
        <Banner
          tone="success"
          title={t(HAS_HAPPENED)}
          actions={
            // It would start as it was saved, and not as it is shown.
            <ActionButton
              size="small"
              isDisabled={editing.unsaved}
              action={() => mutate('tasks.resume', { id: stored.id })}
            >
              {t(taskWords.startAgain)}
            </ActionButton>
          }
        >
          {t(words.done)}
        </Banner>
      )}
      {(status === 'paused' || status === 'proposed') && <Banner>{t(words[status])}</Banner>}
      {reason && !readOnly && (
        <Banner tone="warning" title={t(reasonMessages[reason].label)}>
          {t(reasonMessages[reason].advice)}
        </Banner>
      )}
      {editing.problem && <Refused problem={editing.problem} editing={editing} stored={stored} />}
    </div>
  );
}

function Refused({ problem, editing, stored }: BannersProps & { problem: Problem }): ReactNode {
  const t = useText();
  const gone =
    (stored?.status === 'ended' && !stored.doneAt) ||
    (stored !== null && problem.code === 'not-found');
  if (problem.code === 'conflict' && !gone) {
    const actions = (
      <>
        <Button size="small" onPress={editing.reload}>
          {t(words.reload)}
        </Button>
        <Button size="small" variant="primary" onPress={editing.overwrite}>
          {t(words.overwrite)}
        </Button>
      </>
    );
    return (
      <div role="alert">
        <Banner tone="warning" title={t(words.conflict)} actions={actions}>
          {t(words.conflictAdvice)}
        </Banner>
      </div>
    );
  }
  const saveAsNew = gone && (
    <Button size="small" onPress={editing.saveAsNew}>
      {t(words.saveAsNew)}
    </Button>
  );
  return (
    <div className={problem.field === null ? undefined : 'unplaced'}>
      <Banner tone="danger" title={t(words.refused)} actions={saveAsNew}>
        {t(problem.message)}
      </Banner>
    </div>
  );
}
