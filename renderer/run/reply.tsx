import { Reply } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RunSummary } from '../../shared/run';
import type { Text } from '../../shared/text';
import { mutate } from '../state/mutate';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { TypingDialog } from '../ui/typing-dialog';
import { showRun } from './actions';
import { replyWords as words } from './messages';

interface ReplyProps {
  run: RunSummary;
  label: Text;
}

function ReplyDialog({ run, label, onClose }: ReplyProps & { onClose: () => void }): ReactNode {
  return (
    <TypingDialog
      subject={run.id}
      title={label}
      label={words.yours}
      description={
        run.landing?.pushed ? words.aboutRequest : run.review ? words.aboutCopy : words.about
      }
      sendLabel={words.send}
      onSend={async (text) => showRun((await mutate('runs.reply', { id: run.id, text })).id)}
      onClose={onClose}
    />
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
