import { backupMessages } from '../../../shared/messages/backup';
import { invalid } from '../../../shared/refusal';
import { home } from '../connection';
import { say, words } from '../language';
import { remoteProblems } from '../messages';
import { command, show } from '../program';
import { remote } from '../remote';
import { localPath } from '../values';
import { localTime } from '../views/time';

export function addBackupCommands(): void {
  command({
    usage: 'backup <file>',
    about: [
      'write all data to one file, even while running',
      '把全部数据写入一个文件，运行时也可以',
    ],
    examples: ['backup ~/belfry.tar.gz'],
  }).action(withPath(backUpTo));

  command({
    usage: 'restore <file>',
    about: [
      'go back to a backup, and keep what it replaces; quit Belfry first',
      '从备份恢复，并保留被替换的数据；请先退出 Belfry',
    ],
  }).action(withPath(restoreFrom));
}

const withPath = (work: (file: string) => Promise<void>) => async (typed: string) => {
  if (remote) throw invalid('BELFRY_URL', remoteProblems.onlyLocal);
  return (await import('../launch')).withLedger(() => work(localPath(typed, 'file')));
};

async function backUpTo(file: string): Promise<void> {
  const { backUp } = await import('../../engine/store/backup/backup');
  const { takeKeys } = await import('../keys');
  await show({ file, ...(await backUp(home, file, takeKeys())) }, ({ secrets }) =>
    [
      words(`Backed up to ${file}.`, `已备份到 ${file}。`),
      secrets && say(backupMessages.secrets[secrets]),
    ]
      .filter(Boolean)
      .join('\n'),
  );
}

async function restoreFrom(file: string): Promise<void> {
  const { restore } = await import('../../engine/store/backup/restore');
  const { takeKeys } = await import('../keys');
  await show(await restore(home, file, takeKeys()), ({ takenAt, tasks, previous, warning }) => {
    const restored = words(
      `Restored the backup of ${localTime(takenAt)}. Tasks: ${tasks}`,
      `已恢复 ${localTime(takenAt)} 的备份，共 ${tasks} 个任务`,
    );
    const kept = words(`The earlier data is kept in ${previous}`, `原有数据保留在 ${previous}`);
    return [restored, previous && kept, warning && say(warning)].filter(Boolean).join('\n');
  });
}
