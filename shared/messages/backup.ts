import { text, type Text } from '../text';

export const backupMessages = {
  noData: (folder: string): Text =>
    text(
      `${folder} holds no ledger.sqlite, so there is nothing to back up.`,
      `${folder} 中没有 ledger.sqlite，没有可备份的数据。`,
    ),
  noFolder: (folder: string): Text =>
    text(`There is no folder ${folder}.`, `文件夹 ${folder} 不存在。`),
  inTheWay: (file: string): Text =>
    text(
      `${file} exists and is not a backup, so it is not replaced. Give the name of a new file.`,
      `${file} 已存在且不是备份文件，因此不会被替换。请指定一个新的文件名。`,
    ),
  busy: text(
    'The tasks or settings kept changing during the backup. Try again.',
    '备份期间任务或设置一直在变化，请重试。',
  ),
  missing: (file: string): Text => text(`There is no file at ${file}.`, `找不到文件 ${file}。`),
  notABackup: (file: string): Text =>
    text(
      `${file} was not written by "belfry backup". For an export, use "belfry import".`,
      `${file} 不是 “belfry backup” 生成的文件。导出的任务请用 “belfry import” 导入。`,
    ),
  damaged: (file: string): Text =>
    text(
      `${file} is cut short or damaged. Nothing was changed.`,
      `${file} 不完整或已损坏。未做任何更改。`,
    ),
};
