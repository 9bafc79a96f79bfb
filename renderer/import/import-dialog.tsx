import './import.css';
import { useState, type ReactNode } from 'react';
import type { ImportResult } from '../../shared/commands/transfer';
import { startRequests } from '../../shared/start-imported';
import { FormRow } from '../fields/form-row';
import { WorkspaceField } from '../fields/workspace-field';
import { mutate } from '../state/mutate';
import { useAction } from '../state/use-action';
import { useCatalog } from '../state/use-catalog';
import { useQuery } from '../state/use-query';
import { useSettled } from '../state/use-settled';
import { useText } from '../state/use-text';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Loading } from '../ui/empty-state';
import { common } from '../ui/messages';
import { toast } from '../ui/toast';
import { ImportList } from './import-list';
import { importWords as words } from './messages';

interface ImportDialogProps {
  path: string;
  onClose: () => void;
}

const fresh = ({ tasks }: ImportResult): ImportResult['tasks'] =>
  tasks.filter((task) => !task.alreadyImported);

const edited = ({ tasks }: ImportResult): ImportResult['tasks'] =>
  tasks.filter((task) => task.differences.length > 0);

/** What a file would give, then what it gave. */
export function ImportDialog({ path, onClose }: ImportDialogProps): ReactNode {
  const [result, setResult] = useState<ImportResult | null>(null);
  if (result) return <Imported result={result} onClose={onClose} />;
  return <Preview path={path} onImported={setResult} onClose={onClose} />;
}

function Preview({
  path,
  onImported,
  onClose,
}: ImportDialogProps & { onImported: (result: ImportResult) => void }): ReactNode {
  const t = useText();
  const { workspaces } = useCatalog();
  const [typed, setTyped] = useState('');
  const settled = useSettled(typed);
  const input = { path, workspace: settled.trim() || undefined };
  const { data, problem, loading } = useQuery('import.preview', input);
  const [count, edits] = data ? [fresh(data).length, edited(data).length] : [0, 0];
  const [asksWorkspace, setAsksWorkspace] = useState(false);
  if (!asksWorkspace && data && fresh(data).some((task) => task.lackedWorkspace))
    setAsksWorkspace(true);

  const importing = useAction();
  const actions = (
    <>
      <Button onPress={onClose}>{t(common.cancel)}</Button>
      <Button
        variant="primary"
        isDisabled={count + edits === 0 || loading || typed !== settled}
        isPending={importing.pending}
        onPress={() => importing.run(() => mutate('import.apply', input).then(onImported))}
      >
        {t(count + edits > 0 ? words.apply(count, edits) : words.heading)}
      </Button>
    </>
  );
  const workspaceError = problem?.field === 'workspace' ? t(problem.message) : null;
  const error = importing.error() ?? (problem && !workspaceError ? t(problem.message) : null);
  return (
    <Dialog wide title={t(words.title)} onClose={onClose} actions={actions}>
      <p className="faint small selectable">{data ? `${data.source} · ${path}` : path}</p>
      {error && <Banner tone="danger">{error}</Banner>}
      {asksWorkspace && (
        <FormRow hint={t(words.workspaceHint)}>
          <WorkspaceField
            label={t(words.workspace)}
            workspaces={workspaces}
            value={typed}
            onChange={setTyped}
            error={workspaceError}
          />
        </FormRow>
      )}
      {!data && !problem && <Loading />}
      {data && <ImportList result={data} />}
      {count > 0 && <p className="muted">{t(words.arrivePaused)}</p>}
      {data && count + edits === 0 && <p className="muted">{t(words.nothingNew)}</p>}
    </Dialog>
  );
}

function Imported({ result, onClose }: { result: ImportResult; onClose: () => void }): ReactNode {
  const t = useText();
  const added = fresh(result);
  const requests = startRequests(added);
  const starting = useAction();
  const startAll = async (): Promise<void> => {
    let started = 0;
    for (const request of requests) started += (await mutate('tasks.bulk', request)).changed;
    toast(words.started(started));
    onClose();
  };
  const actions = (
    <>
      <Button onPress={onClose}>{t(requests.length > 0 ? words.leavePaused : common.close)}</Button>
      {requests.length > 0 && (
        <Button
          variant="primary"
          isPending={starting.pending}
          onPress={() => starting.run(startAll)}
        >
          {t(words.startAll)}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      wide
      title={t(words.imported(added.length, edited(result).length))}
      onClose={onClose}
      actions={actions}
    >
      {added.length > 0 && <p className="muted">{t(words.stayPaused)}</p>}
      <ImportList result={{ ...result, tasks: edited(result) }} />
      {added.length > 0 && result.switchOff && (
        <Banner tone="warning" title={t(words.switchOff)}>
          {t(result.switchOff)}
        </Banner>
      )}
      {starting.problem && <Banner tone="danger">{starting.error()}</Banner>}
    </Dialog>
  );
}
