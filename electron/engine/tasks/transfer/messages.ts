import { text, type Text } from '../../../../shared/text';

export const fileProblems = {
  notText: text(
    'This is not a store that Belfry can read: it is not UTF-8 text. Is it JSON? Save it as UTF-8 and try again.',
    'Belfry 无法读取此文件：它不是 UTF-8 文本。如果它是 JSON，请另存为 UTF-8 后重试。',
  ),
  unwritable: (path: string, code: string): Text =>
    text(`${path} cannot be written (${code}).`, `无法写入 ${path}（${code}）。`),
  notAFile: (path: string): Text =>
    text(`${path} is neither a file nor a folder.`, `${path} 既不是文件，也不是文件夹。`),
  tooLarge: (mebibytes: number): Text =>
    text(
      `It is larger than ${mebibytes} MiB, the most that Belfry reads.`,
      `超过了 ${mebibytes} MiB 的读取上限。`,
    ),
  tooIntricate: text(
    'It is nested far deeper, or holds far more values, than any store of tasks.',
    '文件的嵌套层级或数据项数量远远超出任务文件的正常范围。',
  ),
  empty: text('The file is empty.', '文件是空的。'),
  damaged: text(
    'The file is cut short or damaged: it is not valid JSON.',
    '文件不完整或已损坏：内容不是有效的 JSON。',
  ),
  taskFile: text(
    'It is a task file. Use "belfry apply" for it.',
    '这是任务文件，请使用“belfry apply”。',
  ),
  otherLayout: (unit: string, table: string): Text =>
    text(
      `It is a DSH store called "${unit}", but not the one that Belfry reads: it has no "${table}" table.`,
      `这是名为“${unit}”的 DSH 存储，但不是 Belfry 能读取的那种：其中没有“${table}”表。`,
    ),
  noTable: (name: string): Text =>
    text(`The file is damaged: it has no "${name}" list.`, `文件已损坏：缺少“${name}”列表。`),
  unknown: text(
    "It is not a store that Belfry knows. Belfry reads dsh-plugin-automations, dsh-automation-center, dsh-automation, dsh-cron-scheduler, DSH's schedule.json and its own export. From dsh-scheduled, paste each rule's RFC 5545 text into a new task.",
    '无法识别这个文件。Belfry 可以导入 dsh-plugin-automations、dsh-automation-center、dsh-automation、dsh-cron-scheduler、DSH 的 schedule.json 以及自己导出的文件。如果用的是 dsh-scheduled，请把每条规则的 RFC 5545 文本粘贴到新任务中。',
  ),
  emptyFolder: text(
    'The folder holds no definitions of dsh-cron-scheduler. For another scheduler, choose its file.',
    '文件夹中没有 dsh-cron-scheduler 的任务定义。其他调度器请直接选择对应的文件。',
  ),
  newer: text(
    'A newer Belfry made this export. Update Belfry to import it.',
    '这个文件由更新版本的 Belfry 导出，请先升级 Belfry。',
  ),
  tooMany: (limit: number): Text =>
    text(
      `It has more than ${limit} entries, the most that Belfry holds.`,
      `条目数超过了 ${limit} 个的上限。`,
    ),
};

export const entryProblems = {
  changedMeanwhile: text(
    'It was changed in Belfry during the import. Import the file again.',
    '导入期间此任务在 Belfry 中被改动了，请重新导入。',
  ),
  inField: (field: string, problem: Text): Text =>
    text(`${field}: ${problem.en}`, `${field}：${problem.zh}`),
  repeated: text('An earlier entry has the same id.', '前面已有一条相同 id 的记录。'),
  circular: text(
    'It follows a chain of tasks that leads back to itself.',
    '它跟随的任务链最终指回了它自己。',
  ),
};

export const importNotes = {
  wasPaused: text('It was paused before the import, too.', '导入前它就处于暂停状态。'),
  ended: text(
    'It has no time left to run at. Duplicate it to use it again.',
    '它已没有可运行的时间。如需再次使用，请复制该任务。',
  ),
  nameShortened: text('Its name was shortened.', '名称过长，已截短。'),
  titleDropped: text(
    'Its title template cannot be used, so conversations take its name.',
    '标题模板无法使用，对话将以任务名称命名。',
  ),
  noWorkspace: (path: string): Text =>
    text(
      `No workspace was stored, so it runs in ${path}.`,
      `原任务没有保存工作区，将在 ${path} 中运行。`,
    ),
  workspaceMissing: (path: string): Text =>
    text(
      `${path} is not on this computer. The task is blocked until it has a workspace.`,
      `这台电脑上没有 ${path}。在指定可用的工作区之前，任务会处于受阻状态。`,
    ),
  deviceZone: (zone: string): Text =>
    text(
      `No time zone was stored, so it uses this computer's, ${zone}.`,
      `原任务没有保存时区，将使用本机时区 ${zone}。`,
    ),
  noPermission: text(
    'No permission was stored, so it is read-only.',
    '原任务没有保存权限，已设为只读。',
  ),
  lowered: text(
    'It had full access, and may now write only in its workspace.',
    '原任务拥有完全访问权限，现在只能写入自己的工作区。',
  ),
  unknownPermission: text(
    'Belfry does not know the permission that it had, so it is read-only.',
    '无法识别原任务的权限，已设为只读。',
  ),
  existingConversation: text(
    'It runs in an existing conversation, with the permission and model of that conversation.',
    '它会在已有的对话中运行，沿用该对话的权限和模型。',
  ),
  check: (command: string): Text =>
    text(
      `Before each run it starts this command on your computer, outside any sandbox. Read it before you resume the task: ${command}`,
      `每次运行前，它会在你的电脑上（沙箱之外）执行以下命令。恢复任务前请先检查：${command}`,
    ),
  channelDropped: (name: string): Text =>
    text(
      `It sent outcomes to the channel "${name}", which is not set up here, or not the only one of that name. Choose one for it.`,
      `它使用的通知渠道“${name}”在这里尚未设置，或有多个同名渠道。请重新选择。`,
    ),
  overdue: text(
    'Its time has passed while it was still waiting, so it runs as soon as you start it.',
    '它的时间已过，但一直没有运行，因此启动后会立即运行。',
  ),
  timedPause: (until: string): Text =>
    text(
      `It is paused until ${until}, and then starts by itself.`,
      `它暂停至 ${until}，之后会自动恢复。`,
    ),
  timedPauseHeld: (until: string): Text =>
    text(
      `It was paused until ${until}. It has a command, so that applies only once you start the imported tasks.`,
      `它原本暂停至 ${until}。由于含有命令，只有在你启动导入的任务后，才会按这个时间恢复。`,
    ),
  changedHere: text(
    'It differs here in ways that the file has not changed, and those stay as they are.',
    '它在这里另有改动，而文件没有修改这些内容，因此保持不变。',
  ),
  leaderMissing: text(
    'The task that it follows is not here, so nothing starts it.',
    '它所跟随的任务不存在，因此不会被触发。',
  ),
};

export const switchOff = {
  removePlugin: (name: string): Text =>
    text(
      `${name} still runs these tasks while it is installed. Remove the plugin from DSH and restart DSH before you start them here.`,
      `只要 ${name} 还在，它就会继续运行这些任务。请先从 DSH 中移除该插件并重启 DSH，再在这里启动。`,
    ),
  pauseInPlugin: (name: string): Text =>
    text(
      `${name} still runs these tasks. Pause them on its page in DSH, or remove the plugin and restart DSH, before you start them here.`,
      `${name} 仍会运行这些任务。请先在 DSH 的插件页面中暂停它们，或移除插件并重启 DSH，再在这里启动。`,
    ),
  crontab: text(
    'dsh-cron-scheduler fires from your crontab, even without DSH or the plugin. Pause or delete each rule in the plugin, and check with "crontab -l", before you start these tasks here.',
    'dsh-cron-scheduler 通过系统的 crontab 触发，即使关闭 DSH 或移除插件也会继续运行。请先在插件中逐条暂停或删除规则，并用 "crontab -l" 确认，再在这里启动。',
  ),
  reminders: text(
    'DSH delivers each of these reminders until you start it here. Belfry then deletes it in DSH.',
    '在这里启动之前，这些提醒仍由 DSH 发送。启动后，Belfry 会将其从 DSH 中删除。',
  ),
  otherBelfry: text(
    'If the Belfry that exported these tasks still runs them, pause them there first.',
    '如果导出这些任务的 Belfry 仍在运行它们，请先在那里暂停。',
  ),
};

export const reminderProblems = {
  notFound: text('DSH has no such reminder.', 'DSH 中没有这条提醒。'),
};
