import { text, type Text } from '../../shared/text';

export const editorWords = {
  newTask: text('New task', '新建任务'),
  newReminder: text('New reminder', '新建提醒'),
  name: text('Name', '名称'),
  namePlaceholder: text('Name this task', '给任务起个名字'),
  instruction: text('Instruction', '指令'),
  instructionPlaceholder: text(
    'What should the agent do? Write it for someone who cannot ask you back.',
    '要让智能体做什么？运行时可能没人在场，请一次把话说清楚。',
  ),
  message: text('Message', '提醒内容'),
  messagePlaceholder: text('What should the notification say?', '通知里要写些什么？'),
  templates: text('Start from a template', '从模板开始'),
  create: text('Create task', '创建任务'),
  save: text('Save', '保存'),
  unsaved: text('Unsaved changes', '有未保存的修改'),
  saved: (name: string, next: string | null): Text =>
    next === null
      ? text(`Saved “${name}”`, `已保存“${name}”`)
      : text(`Saved “${name}”. Next due: ${next}`, `已保存“${name}”，下次到期：${next}`),
  records: text('Records', '运行记录'),
  duplicate: text('Duplicate', '复制'),
  copySuffix: text(' (copy)', '（副本）'),
  ended: text('This task has ended', '这个任务已结束'),
  endedAdvice: text(
    'It stays here with its records and cannot be changed. Duplicate it to run it again.',
    '它和运行记录会保留在这里，但不能再修改。要再次运行，请复制一份。',
  ),
  done: text(
    'The task has ended. You can change it, and start it again.',
    '任务已结束。你可以修改它，也可以重新开始。',
  ),
  paused: text(
    'This task is paused. It will not run until you resume it.',
    '任务已暂停，恢复之前不会运行。',
  ),
  proposed: text(
    'An agent proposed this task. It will not run until you accept it in the inbox.',
    '这个任务由智能体提议，在收件箱中同意之后才会运行。',
  ),
  conflict: text('This task was changed somewhere else', '这个任务在别处被修改过'),
  conflictAdvice: text(
    'Nothing was saved, and your draft is still here. Overwrite the other version with it, or drop it and load theirs.',
    '刚才没有保存，你的草稿还在。可以用草稿覆盖对方的版本，也可以放弃草稿、载入最新版本。',
  ),
  overwrite: text('Overwrite', '覆盖'),
  reload: text('Reload', '重新载入'),
  refused: text('That did not work. Your draft is kept.', '操作未成功，草稿已保留'),
  saveAsNew: text('Save as a new task', '另存为新任务'),
  cannotOpen: text('This task cannot be opened', '无法打开这个任务'),
  backToTasks: text('Back to tasks', '返回任务列表'),
};

export const testWords = {
  testRun: text('Test run', '试运行'),
  tokens: (count: string): Text => text(`${count} tokens`, `${count} token`),
  toReview: (files: number): Text =>
    text(
      `${files} changed ${files === 1 ? 'file' : 'files'} to review in its record`,
      `${files} 个文件有改动，可在记录中审阅`,
    ),
};

export const targetWords = {
  heading: text('Where', '在哪里运行'),
  target: text('Conversation', '运行方式'),
  kinds: {
    new: text('New', '新对话'),
    rolling: text('Rolling', '滚动对话'),
    existing: text('Existing', '已有对话'),
    notification: text('None, just notify', '仅通知'),
  },
  about: {
    new: text('Each run starts a conversation of its own.', '每次运行都新开一个对话。'),
    rolling: text(
      'Runs share a conversation for a while. Then a new one starts, and is told the last result.',
      '多次运行共用一个对话，到期后换新，并带上最近一次的结果。',
    ),
    existing: text(
      'Each run continues a conversation of yours.',
      '每次运行都接着你的某个对话继续。',
    ),
    notification: text('A plain reminder. It needs no DSH.', '只是一条提醒，不需要 DSH。'),
  },
  workspace: text('Workspace', '工作区'),
  noHost: text(
    'DSH is not connected, so its lists are empty. Type the values in; runs wait until it is back.',
    'DSH 未连接，暂时没有可选的列表。可以直接输入；任务会等到连接恢复后再运行。',
  ),
  conversation: text('Continues', '对话'),
  conversationPlaceholder: text('Search by title', '按标题搜索'),
  conversationId: text("The conversation's id", '对话的 ID'),
  untitled: text('Untitled', '未命名'),
  keepsItsOwn: (permission: string, model: string): Text =>
    text(
      `Runs use this conversation's own permission (${permission}) and model (${model}).`,
      `运行时沿用这个对话自己的权限（${permission}）和模型（${model}）。`,
    ),
  hostDefault: text("DSH's default", 'DSH 默认'),
  archived: text(
    'This conversation is archived, so runs in it would be blocked.',
    '这个对话已归档，在其中的运行会被阻止。',
  ),
  renewAfter: text('Renew after', '换新条件'),
  renewHint: text('Whichever comes first.', '任一条件达到即换新。'),
  renewUnits: {
    runs: text('runs', '次'),
    days: text('days', '天'),
    tokens: text('tokens', 'token'),
  },
};
