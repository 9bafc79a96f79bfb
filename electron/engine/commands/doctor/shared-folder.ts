import type { Finding } from '../../../../shared/commands/host';
import { text, type Text } from '../../../../shared/text';
import { processTable } from '../../dsh/supervision/processes';
import { findHosts } from '../../dsh/supervision/rivals';
import { error, warning } from './findings';

const words = {
  shared: (pids: string, folder: string): Text =>
    text(
      `More than one DSH runs on ${folder} (processes ${pids}). That can damage conversations and repeat reminders.`,
      `有多个 DSH 正在使用 ${folder}（进程 ${pids}），这会损坏对话并重复发送提醒。`,
    ),
  maybeShared: (pids: string, folder: string): Text =>
    text(
      `More than one DSH runs (processes ${pids}), and Belfry cannot tell whether they share ${folder}.`,
      `有多个 DSH 正在运行（进程 ${pids}），Belfry 无法确定它们是否共用 ${folder}。`,
    ),
  keepOne: text(
    'Close all but one, or give each its own DSH_HOME.',
    '请只保留一个，或为每个 DSH 设置各自的 DSH_HOME。',
  ),
  unlisted: text(
    'Belfry cannot list the running programs to rule out a second DSH.',
    'Belfry 无法列出正在运行的程序，不能排除有第二个 DSH。',
  ),
};

/** Two hosts on one DSH folder, whether or not Belfry is connected to one of them. */
export async function sharedFolderFindings(
  dshHome: string,
  table = processTable(process.platform),
): Promise<Finding[]> {
  const id = 'shared-folder';
  const hosts = await findHosts(table, dshHome).catch(() => null);
  if (!hosts) return [warning(id, words.unlisted)];
  const certain = hosts.filter((host) => host.certain);
  const pids = (some: typeof hosts): string => some.map(({ pid }) => pid).join(', ');
  if (certain.length > 1) return [error(id, words.shared(pids(certain), dshHome), words.keepOne)];
  return hosts.length > 1
    ? [warning(id, words.maybeShared(pids(hosts), dshHome), words.keepOne)]
    : [];
}
