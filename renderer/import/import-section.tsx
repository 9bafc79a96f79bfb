import { useState, type ReactNode } from 'react';
import { Group, Line } from '../settings/parts';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { useAction } from '../state/use-action';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { toast } from '../ui/toast';
import { ApplyDialog } from './apply-dialog';
import { exportFiles } from './export-files';
import { FoundStores } from './found-stores';
import { HostReminders } from './host-reminders';
import { ImportDialog } from './import-dialog';
import { applyWords, exportWords, importWords as words } from './messages';

export function ImportSection(): ReactNode {
  const t = useText();
  const found = useQuery('import.discover', {});
  const [path, setPath] = useState<string | null>(null);
  const [folder, setFolder] = useState<string | null>(null);
  const close = (): void => {
    setPath(null);
    found.reload();
  };
  return (
    <>
      <Group title={words.heading} about={words.intro}>
        <FoundStores stores={found.data ?? []} onReview={setPath} />
        <Line
          label={t(words.file)}
          about={t(words.fileHint)}
          error={found.problem && t(found.problem.message)}
        >
          <Button onPress={() => attempt(call('desktop.chooseFile', {}).then(setPath))}>
            {t(words.chooseFile)}
          </Button>
        </Line>
        <Line label={t(applyWords.label)} about={t(applyWords.hint)}>
          <Button onPress={() => attempt(call('desktop.chooseFolder', {}).then(setFolder))}>
            {t(applyWords.choose)}
          </Button>
        </Line>
      </Group>
      <HostReminders />
      <Group title={exportWords.heading}>
        <Export name="tasks" write={() => call('desktop.exportTasks', {})} />
        <Export name="files" write={() => exportFiles()} />
        <Export name="records" write={exportRecords} />
      </Group>
      {path !== null && <ImportDialog path={path} onClose={close} />}
      {folder !== null && <ApplyDialog path={folder} onClose={() => setFolder(null)} />}
    </>
  );
}

async function exportRecords(): Promise<string | null> {
  const path = await call('desktop.chooseSavePath', { name: 'belfry-records.csv' });
  if (path !== null) await mutate('export.records', { path });
  return path;
}

interface ExportProps {
  name: 'tasks' | 'files' | 'records';
  /** Gives the file's path, or null if the user cancelled. */
  write: () => Promise<string | null>;
}

function Export({ name, write }: ExportProps): ReactNode {
  const t = useText();
  const writing = useAction();
  const start = async (): Promise<void> => {
    const path = await write();
    if (path !== null) toast(exportWords.written(path));
  };
  return (
    <Line
      label={t(exportWords[name])}
      about={t(exportWords[`${name}Hint`])}
      error={writing.error()}
    >
      <Button isPending={writing.pending} onPress={() => writing.run(start)}>
        {t(exportWords[`${name}Start`])}
      </Button>
    </Line>
  );
}
