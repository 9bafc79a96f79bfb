import { LoaderCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isOpen, type RunSummary } from '../../shared/run';
import { RunProgress } from '../editor/run-progress';
import { FormRow } from '../fields/form-row';
import { WorkspaceField } from '../fields/workspace-field';
import { Line } from '../settings/parts';
import { mutate } from '../state/mutate';
import { useAction } from '../state/use-action';
import { useCatalog, useConnected } from '../state/use-catalog';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { words } from './messages';

const DELAY = { kind: 'delay', seconds: 3 } as const;

interface FirstTaskProps {
  scheduled: boolean;
  run: RunSummary | undefined;
  /** Null: start over. */
  onScheduled: (taskId: string | null) => void;
  beforeUsingHost: () => Promise<void>;
}

/** A real task on a real schedule: a look at a workspace, or with no DSH a plain reminder. */
export function FirstTask({
  scheduled,
  run,
  onScheduled,
  beforeUsingHost,
}: FirstTaskProps): ReactNode {
  const t = useText();
  const connected = useConnected();
  const { workspaces } = useCatalog();
  const [typed, setTyped] = useState<string | null>(null);
  const workspace = typed ?? workspaces[0]?.path ?? '';
  const saving = useAction();
  const schedule = async (): Promise<void> => {
    if (connected) await beforeUsingHost();
    const { id } = await mutate('tasks.create', {
      name: t(connected ? words.taskName : words.reminderName),
      prompt: t(connected ? words.taskPrompt : words.reminderPrompt),
      rule: DELAY,
      target: connected ? { kind: 'new', workspace } : { kind: 'notification' },
    });
    onScheduled(id);
  };

  if (run) {
    const startOver = isOpen(run) ? undefined : () => onScheduled(null);
    return <RunProgress id={run.id} title={run.taskName} onClose={startOver} />;
  }
  if (scheduled) {
    return (
      <p className="row muted" role="status">
        <LoaderCircle className="spin" /> {t(words.due)}
      </p>
    );
  }
  const button = (
    <Button variant="primary" isPending={saving.pending} onPress={() => saving.run(schedule)}>
      {t(connected ? words.schedule : words.remind)}
    </Button>
  );
  if (!connected) {
    return (
      <Line label={t(words.aboutReminder)} error={saving.error()}>
        {button}
      </Line>
    );
  }
  return (
    <div className="first-task">
      <p>{t(words.aboutTask)}</p>
      <FormRow>
        <WorkspaceField
          hideLabel
          label={t(words.workspace)}
          workspaces={workspaces}
          value={workspace}
          onChange={setTyped}
          error={saving.error()}
        />
        {button}
      </FormRow>
    </div>
  );
}
