import type { Problem } from '../refusal';
import { text, type Text } from '../text';

export const storageMessages = {
  cannotSave: text('Belfry cannot save', 'Belfry 无法保存'),
  diskFull: (folder: string): Text =>
    text(
      `The disk that holds ${folder} is full. Free some space; nothing that was saved is lost.`,
      `${folder} 所在的磁盘已满。请腾出空间；已保存的内容不会丢失。`,
    ),
  diskFailed: (folder: string): Text =>
    text(
      `The disk that holds ${folder} could not complete a write. Check it and its free space.`,
      `${folder} 所在的磁盘未能完成写入。请检查磁盘及剩余空间。`,
    ),
  notWritable: (folder: string): Text =>
    text(
      `${folder} is read-only or not accessible. Make it writable; nothing that was saved is lost.`,
      `${folder} 为只读或无法访问。请恢复写入权限；已保存的内容不会丢失。`,
    ),
  secondEngine: (folder: string): Text =>
    text(
      `Another Belfry is already running on ${folder}. Quit the app or stop "belfry serve" first.`,
      `已有另一个 Belfry 在使用 ${folder}。请先退出应用或停止 “belfry serve”。`,
    ),
  newer: (file: string, version: number): Text =>
    text(
      `${file} has format version ${version}, from a newer Belfry. It is untouched; upgrade Belfry to open it.`,
      `${file} 的格式版本为 ${version}，来自更新的 Belfry。文件未被改动；请升级 Belfry 后再打开。`,
    ),
  beyondRepair: (file: string, cause: string): Text =>
    text(
      `${file} is damaged (${cause}) and has no usable copy. It is untouched; mend it, or move it and its copy away to start afresh.`,
      `${file} 已损坏（${cause}），且没有可用的副本。文件未被改动；请修复它，或将它和副本移走后重新开始。`,
    ),
  restoredTitle: text('A damaged file was restored', '已恢复损坏的文件'),
  restored: (file: string, cause: string, aside: string): Text =>
    text(
      `${file} was damaged (${cause}), and has been restored from its copy. The damaged file is kept as ${aside}.`,
      `${file} 已损坏（${cause}），现已从副本恢复。损坏的文件保留为 ${aside}。`,
    ),
  restoredMissing: (file: string): Text =>
    text(
      `${file} was missing, and has been restored from its copy.`,
      `${file} 丢失，现已从副本恢复。`,
    ),
  editNotUsedTitle: text('An edit by hand was not used', '手动修改未生效'),
  editedWhileRunning: (file: string, kept: string): Text =>
    text(
      `${file} was edited while Belfry was running, and Belfry has since had to save it. Your version is kept as ${kept}. Quit Belfry before you edit it.`,
      `${file} 在 Belfry 运行期间被修改，而 Belfry 随后需要保存该文件。你的版本保留为 ${kept}。请先退出 Belfry 再修改。`,
    ),
  settingsRefused: (keys: string[]): Text =>
    text(
      `Not valid in settings.json, and so left as before: ${keys.join(', ')}. Your other changes hold.`,
      `settings.json 中的以下设置无效，已保持原样：${keys.join('、')}。其他修改已生效。`,
    ),
  setAsideTitle: (name: string): Text =>
    text(`“${name}” is set aside and does not run`, `“${name}”已被搁置，不会运行`),
  setAside: ({ field, message }: Problem): Text =>
    text(
      `${field === null ? '' : `${field}: `}${message.en} The task is still in tasks.json: quit Belfry, mend it there, and start again. The other tasks run as usual.`,
      `${field === null ? '' : `${field}：`}${message.zh}该任务仍在 tasks.json 中：请退出 Belfry，修正后重新启动。其他任务照常运行。`,
    ),
  idTaken: text('Another task has the same id.', '另一个任务已使用相同的 id。'),
  faultTitle: text('Belfry ran into a fault', 'Belfry 遇到了故障'),
  ledgerLostTitle: text('The records are gone', '运行记录已丢失'),
  ledgerLost: text(
    'ledger.sqlite was missing or empty. Your tasks are intact and carry on from now; nothing earlier is run again. If you have a backup, "belfry restore" brings the records back.',
    'ledger.sqlite 不存在或为空。任务完好，将从现在起继续；此前的任何一次都不会重跑。如有备份，可用 “belfry restore” 找回记录。',
  ),
  ledgerDamaged: (folder: string): Text =>
    text(
      `The records in ${folder} are damaged. Quit Belfry and move ledger.sqlite away; your tasks are not in it.`,
      `${folder} 中的运行记录已损坏。请退出 Belfry 并移走 ledger.sqlite；任务不保存在该文件中。`,
    ),
  ledgerReplacedTitle: text('The records were damaged', '运行记录已损坏'),
  ledgerReplaced: (aside: string): Text =>
    text(
      `They are kept as ${aside}. Your tasks are intact and carry on from now; nothing earlier is run again.`,
      `原文件保留为 ${aside}。任务完好，将从现在起继续；此前的任何一次都不会重跑。`,
    ),
};
