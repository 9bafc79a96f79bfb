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
  secrets: {
    keychain: text(
      "Its secrets open only with this computer's keychain. For a backup that opens on another, set BELFRY_SECRET_KEY to a key that you keep, and back up again while the keychain is unlocked.",
      '其中的机密信息只能用本机的钥匙串打开。如需在其他电脑上恢复，请把 BELFRY_SECRET_KEY 设为一个由你保管的密钥，并在钥匙串已解锁时重新备份。',
    ),
    key: text(
      'Its secrets open with the BELFRY_SECRET_KEY that sealed them, which it does not hold. Keep that apart.',
      '其中的机密信息可用加密时的 BELFRY_SECRET_KEY 打开。备份中不含该密钥，请另行保管。',
    ),
    clear: text(
      'With no keychain and no BELFRY_SECRET_KEY, its logins and channel keys are not sealed, so keep it private.',
      '由于没有钥匙串，也没有设置 BELFRY_SECRET_KEY，其中的登录信息和渠道密钥未加密，请妥善保管。',
    ),
  },
  notABackup: (file: string): Text =>
    text(
      `${file} was not written by "belfry backup", or has been unpacked since. Give the .tar.gz file itself. For an export, use "belfry import".`,
      `${file} 不是 “belfry backup” 生成的文件，或已被解压过。请提供原来的 .tar.gz 文件。导出的任务请用 “belfry import” 导入。`,
    ),
  damaged: (file: string): Text =>
    text(
      `${file} is cut short or damaged. Nothing was changed.`,
      `${file} 不完整或已损坏。未做任何更改。`,
    ),
};
