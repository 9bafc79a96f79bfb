import { home } from '../connection';
import { words } from '../language';
import { command, show } from '../program';
import { absolutePath } from '../values';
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

const withPath = (work: (file: string) => Promise<void>) => async (typed: string) =>
  (await import('../launch')).withLedger(() => work(absolutePath(typed, 'file')));

async function backUpTo(file: string): Promise<void> {
  const { backUp } = await import('../../engine/store/backup/backup');
  await show({ file, ...(await backUp(home, file)) }, () =>
    words(
      `Backed up to ${file}. It holds your logins and channel keys, so keep it private.`,
      `已备份到 ${file}。其中含有登录信息和通知渠道的密钥，请妥善保管。`,
    ),
  );
}

async function restoreFrom(file: string): Promise<void> {
  const { restore } = await import('../../engine/store/backup/restore');
  await show(await restore(home, file), ({ takenAt, tasks, previous }) => {
    const restored = words(
      `Restored the backup of ${localTime(takenAt)}. Tasks: ${tasks}`,
      `已恢复 ${localTime(takenAt)} 的备份，共 ${tasks} 个任务`,
    );
    const kept = words(`The earlier data is kept in ${previous}`, `原有数据保留在 ${previous}`);
    return previous ? `${restored}\n${kept}` : restored;
  });
}
