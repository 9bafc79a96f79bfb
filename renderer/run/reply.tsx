import { Reply } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RunSummary } from '../../shared/run';
import type { Text } from '../../shared/text';
import { mutate } from '../state/mutate';
import { useAction } from '../state/use-action';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { common } from '../ui/messages';
import { TextArea } from '../ui/text-field';
import { showRun } from './actions';
import { replyWords as words } from './messages';

/** What was typed and not sent, by run, so that Escape or a look at the diff loses nothing. */
const unsent = new Map<string, string>();

interface ReplyProps {
  run: RunSummary;
  label: Text;
}

function ReplyDialog({ run, label, onClose }: ReplyProps & { onClose: () => void }): ReactNode {
  const t = useText();
  const action = useAction();
  const [typed, setTyped] = useState(unsent.get(run.id) ?? '');
  const isBlank = typed.trim() === '';
  function send(): void {
    if (isBlank || action.pending) return;
    action.run(async () => {
      const reply = await mutate('runs.reply', { id: run.id, text: typed });
      unsent.delete(run.id);
      onClose();
      showRun(reply.id);
    });
  }
  return (
    <Dialog
      title={t(label)}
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
            {t(words.send)}
          </Button>
        </>
      }
    >
      <TextArea
        autoFocus
        rows={4}
        label={t(words.yours)}
        description={t(
          run.landing?.pushed ? words.aboutRequest : run.review ? words.aboutCopy : words.about,
        )}
        error={action.error()}
        value={typed}
        onChange={(value) => {
          unsent.set(run.id, value);
          setTyped(value);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) send();
          else event.continuePropagation();
        }}
      />
    </Dialog>
  );
}

export function ReplyButton(props: ReplyProps): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Reply} onPress={() => setOpen(true)}>
        {t(props.label)}
      </Button>
      {open && <ReplyDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
