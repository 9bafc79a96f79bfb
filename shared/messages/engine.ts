import { text, type Text } from '../text';

type Explained = { label: Text; advice: Text };

export const explain = ({ label, advice }: Explained): Text =>
  text(`${label.en}. ${advice.en}`, `${label.zh}。${advice.zh}`);

const MOST_NAMED = 5;

/** The engine's notices and warnings. */
export const engineMessages = {
  taskPaused: (name: string): Text => text(`“${name}” was paused`, `“${name}”已暂停`),
  pausedByFailures: (failures: number, last: Explained): Text =>
    text(
      `It failed ${failures === 1 ? 'once' : `${failures} times in a row`}. ${explain(last).en}`,
      `已连续失败 ${failures} 次。${explain(last).zh}`,
    ),
  taskBlocked: (name: string): Text => text(`“${name}” cannot run`, `“${name}”无法运行`),
  taskTokenLimit: (name: string): Text =>
    text(`“${name}” reached today's token limit`, `“${name}”已达到今日 token 上限`),
  holidaysMissing: text('Holiday data is running out', '节假日数据即将用尽'),
  clockBehindTitle: text('The clock has been set back', '系统时钟被调回了'),
  clockBehind: (name: string, day: string): Text =>
    text(
      `“${name}” was set up on ${day}, which by this clock is still to come, and it waits until then. Put the clock right or, if it is right now, pause and resume the task.`,
      `“${name}”设定于 ${day}，按当前时钟这一时刻尚未到来，任务会等到那时。请校正时钟；如果现在的时钟是对的，请暂停再恢复该任务。`,
    ),
  followersStranded: (names: string[]): Text => {
    const quoted = names.slice(0, MOST_NAMED).map((name) => `“${name}”`);
    const more = names.length - quoted.length;
    return text(
      `${quoted.join(', ')}${more > 0 ? ` and ${more} more` : ''} will no longer start without the task that ${names.length > 1 ? 'they follow' : 'it follows'}.`,
      `${quoted.join('、')}${more > 0 ? `等 ${names.length} 个任务` : ''}会失去前置任务，不再启动。`,
    );
  },
  leaderDeleted: text(
    'The task that it follows has been deleted, so it will not start.',
    '它所接续的任务已被删除，因此不会再启动。',
  ),
};

/** Why a command says no. */
export const refusals = {
  unknownCommand: (name: string): Text =>
    text(`There is no command "${name}".`, `没有名为“${name}”的命令。`),
  noTask: (id: string): Text =>
    text(`There is no task with the id "${id}".`, `没有 id 为“${id}”的任务。`),
  noRun: (id: string): Text =>
    text(`There is no run with the id "${id}".`, `没有 id 为“${id}”的运行记录。`),
  noChannel: (id: string): Text =>
    text(`There is no channel with the id "${id}".`, `没有 id 为“${id}”的通知渠道。`),
  stale: (revision: number): Text =>
    text(
      `It has changed since you read it, and is now at revision ${revision}. Nothing was overwritten.`,
      `内容已被更改，当前为第 ${revision} 版。未覆盖任何内容。`,
    ),
  requestReused: text(
    'This request id was already used for a different request.',
    '该请求 id 已用于另一个请求。',
  ),
  tooManyWaiting: (limit: number): Text =>
    text(
      `${limit} runs of this task are unfinished, which is the most that it may have. This one was not stored; send it again later.`,
      `该任务已有 ${limit} 次运行未结束，达到上限。本次请求未保存，请稍后重新发送。`,
    ),
  tooManyTasks: (limit: number): Text =>
    text(`Belfry holds at most ${limit} tasks.`, `Belfry 最多保存 ${limit} 个任务。`),
  taskEnded: text(
    'The task has ended and is read-only. Duplicate it to run it again.',
    '任务已结束，只能查看。如需再次运行，请复制该任务。',
  ),
  taskDone: text(
    'The task has ended, since what it watched for has happened. Resume it to start it again.',
    '任务所等的事已经发生，任务已结束。如需重新开始，请恢复该任务。',
  ),
  taskProposed: text('The task is only proposed. Accept it first.', '该任务尚待确认，请先接受。'),
  nothingToSkip: text('The task has no next occurrence to skip.', '该任务没有可跳过的下一次运行。'),
  nextHasChanged: text(
    'That run is no longer the next, so nothing was skipped.',
    '那次运行已不是下一次，因此没有跳过任何运行。',
  ),
  nothingSkipped: text(
    'The task has no skipped run still ahead.',
    '该任务没有可以恢复的已跳过运行。',
  ),
  previewPaused: text('Nothing starts by itself until you resume.', '恢复之前不会自动运行。'),
  pastTime: text('That time has passed.', '该时间已过。'),
  folderNotAbsolute: text('Give the full path of the folder.', '请填写文件夹的完整路径。'),
  folderMissing: (path: string): Text =>
    text(
      `${path} does not exist, is not a folder, or does not answer.`,
      `${path} 不存在、不是文件夹，或没有响应。`,
    ),
  noAnswer: (path: string): Text =>
    text(
      `${path} does not answer. Is its drive connected?`,
      `${path} 没有响应。它所在的驱动器是否已连接？`,
    ),
  cycle: text('These tasks would start one another in a circle.', '这些任务会循环触发。'),
  runEnded: text('The run has already ended.', '该运行已结束。'),
  runOpen: text('The run has not ended yet.', '该运行尚未结束。'),
  cannotContinue: text(
    'Only a run that was cut short in its conversation can be continued.',
    '只有在对话中被中途打断的运行才能继续。',
  ),
  cannotReply: text(
    'This run never reached a conversation, so there is no agent to reply to.',
    '该运行没有进入任何对话，因此没有可以回复的智能体。',
  ),
  replyToArchived: text(
    'Its conversation is archived, and DSH takes no message there. Run the task again.',
    '它的对话已归档，DSH 不再接收其中的消息。请重新运行任务。',
  ),
  notAReminder: text('Only a plain reminder can be snoozed.', '只有纯提醒可以推迟。'),
  notPending: text('That request is no longer waiting for an answer.', '该请求已不再等待回应。'),
  wrongAnswer: text(
    'An approval is approved or denied; a question is replied to or denied.',
    '批准请求只能批准或拒绝；提问只能回答或拒绝。',
  ),
  unreadNeedsIds: text('Say which records to mark unread.', '请指定要标为未读的记录。'),
  hostLost: text('The connection to DSH was lost. Try again.', '与 DSH 的连接已断开，请重试。'),
  stopping: text('Belfry is stopping.', 'Belfry 正在退出。'),
  internal: text(
    'Belfry failed unexpectedly. belfry.log in the data folder says where.',
    'Belfry 意外出错。详情见数据文件夹中的 belfry.log。',
  ),
};
