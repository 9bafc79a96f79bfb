import './import.css';
import { useState, type ReactNode } from 'react';
import type { Applied } from '../../shared/commands/files';
import { changeLabels, countedChanges, fileWords } from '../../shared/messages/files';
import { mutate } from '../state/mutate';
import { useAction } from '../state/use-action';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Badge } from '../ui/badge';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Loading } from '../ui/empty-state';
import { common } from '../ui/messages';
import { toast } from '../ui/toast';
import { Checkbox } from '../ui/toggles';
import { Differences } from './differences';
import { Notes, Paged } from './import-list';
import { applyWords as words, importWords } from './messages';

/** Applies only the files that it has shown. */
export function ApplyDialog({ path, onClose }: { path: string; onClose: () => void }): ReactNode {
  const t = useText();
  const [prune, setPrune] = useState(false);
  const { data, problem, loading, reload } = useQuery('files.preview', { path });
  const tasks = (data?.tasks ?? []).map((task): Applied =>
    prune && task.change === 'gone' ? { ...task, change: 'pruned' } : task,
  );
  const listed = tasks.filter(({ change }) => change !== 'unchanged');

  const applying = useAction();
  async function apply(): Promise<void> {
    const input = { path, prune, expectedDigest: data?.digest };
    const result = await mutate('files.apply', input).catch((error: unknown) => {
      reload();
      throw error;
    });
    toast(countedChanges(result.tasks));
    onClose();
  }
  const actions = (
    <>
      <Button onPress={onClose}>{t(common.cancel)}</Button>
      <Button
        variant="primary"
        isDisabled={!data || Boolean(problem) || loading}
        isPending={applying.pending}
        onPress={() => applying.run(apply)}
      >
        {t(words.apply)}
      </Button>
    </>
  );
  const error = problem ? t(problem.message) : applying.error();
  return (
    <Dialog wide title={t(words.title)} onClose={onClose} actions={actions}>
      <p className="faint small selectable">{path}</p>
      {error && (
        <Banner tone="danger">
          <p className="import-lines selectable">{error}</p>
        </Banner>
      )}
      {!data && !problem && <Loading />}
      {data && <p className="muted">{t(countedChanges(tasks))}</p>}
      {data?.tasks.some(({ change }) => change === 'gone') && (
        <Checkbox label={t(words.prune)} isSelected={prune} onChange={setPrune} />
      )}
      <Paged label={t(importWords.tasks)} items={listed}>
        {({ name, file, change, differences, notes }) => (
          <>
            <div className="row">
              <strong className="truncate">{name}</strong>
              <Badge>{t(changeLabels[change])}</Badge>
            </div>
            <p className="faint small">{file}</p>
            <Notes notes={notes} />
            <Differences items={differences} />
          </>
        )}
      </Paged>
      {data && data.passedOver.length > 0 && (
        <p className="faint small">{t(fileWords.passedOver(data.passedOver))}</p>
      )}
    </Dialog>
  );
}
