import { Navigation } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RunSummary } from '../../shared/run';
import { canSteer } from '../../shared/run-states';
import { mutate } from '../state/mutate';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { TypingDialog } from '../ui/typing-dialog';
import { replyWords, steerWords as words } from './messages';

/** Its words are kept under the reply's subject, so those that come too late can be sent as one. */
export function SteerButton({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);
  return (
    <>
      {canSteer(run) && (
        <Button icon={Navigation} onPress={() => setOpen(true)}>
          {t(words.steer)}
        </Button>
      )}
      {open && (
        <TypingDialog
          subject={run.id}
          title={words.steer}
          label={words.yours}
          description={canSteer(run) ? words.about : words.tooLate}
          sendLabel={replyWords.send}
          onSend={async (text) => void (await mutate('runs.steer', { id: run.id, text }))}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
