import type { ReactNode } from 'react';
import type { Text } from '../../shared/text';
import { useAction } from '../state/use-action';
import { useText } from '../state/use-text';
import { useUnsent } from '../state/use-unsent';
import { Button } from './button';
import { Dialog } from './dialog';
import { common } from './messages';
import { TextArea } from './text-field';

interface TypingDialogProps {
  /** The id of what the text is for. */
  subject: string;
  title: Text;
  label: Text;
  description: Text;
  sendLabel: Text;
  onSend: (typed: string) => Promise<void>;
  onClose: () => void;
}

/** Asks for one text, and closes once that is sent. */
export function TypingDialog({ subject, onSend, onClose, ...words }: TypingDialogProps): ReactNode {
  const t = useText();
  const action = useAction();
  const [typed, setTyped] = useUnsent(subject, '');
  const isBlank = typed.trim() === '';
  function send(): void {
    if (isBlank || action.pending) return;
    action.run(async () => {
      await onSend(typed);
      setTyped(undefined);
      onClose();
    });
  }
  return (
    <Dialog
      title={t(words.title)}
      onClose={onClose}
      actions={
        <>
          <Button onPress={onClose}>{t(common.cancel)}</Button>
          <Button
            variant="primary"
            shortcut="mod+enter"
            isDisabled={isBlank}
            isPending={action.pending}
            onPress={send}
          >
            {t(words.sendLabel)}
          </Button>
        </>
      }
    >
      <TextArea
        autoFocus
        rows={4}
        label={t(words.label)}
        description={t(words.description)}
        error={action.error()}
        value={typed}
        onChange={setTyped}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) send();
          else event.continuePropagation();
        }}
      />
    </Dialog>
  );
}
