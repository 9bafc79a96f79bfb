import { text } from '../../shared/text';

export const words = {
  welcome: text('Welcome to Belfry', '欢迎使用 Belfry'),
  tagline: text(
    'It runs your agent tasks on time, from the tray, and tells you how they ended.',
    '它常驻托盘，按时运行你的智能体任务，并把结果告诉你。',
  ),
  skip: text('Skip', '跳过'),
  finish: text('Finish', '完成'),
  done: text('Done', '已完成'),
  connect: text('Connect DSH', '连接 DSH'),
  connectHint: text(
    'If DSH or DSH Desktop is running, choose Look for DSH. Plain reminders need no DSH.',
    '如果 DSH 或 DSH 桌面版已在运行，点“查找 DSH”即可。普通提醒不需要 DSH。',
  ),
  addBridge: text("Add Belfry's bridge to DSH", '把 Belfry 的桥接插件加入 DSH'),
  keepRunning: text('Keep it running', '保持运行'),
  bringOver: text('Bring your tasks over', '导入已有任务'),
  broughtOver: text('They are now in Tasks.', '已导入，可以在“任务”中查看。'),
  tryTask: text('Try a task', '试一个任务'),
  aboutTask: text(
    'In three seconds, the agent looks around a folder and describes it. It can change nothing.',
    '三秒后，智能体会看一看这个文件夹并做个介绍，不会改动任何文件。',
  ),
  aboutReminder: text(
    'In three seconds, a reminder shows how Belfry will reach you.',
    '三秒后会弹出一条提醒，以后 Belfry 就是这样通知你的。',
  ),
  workspace: text('Workspace', '工作区'),
  schedule: text('Schedule it', '安排运行'),
  remind: text('Remind me', '提醒我'),
  due: text('Due in a moment…', '马上到期…'),
  taskName: text('A first look', '初次运行'),
  taskPrompt: text(
    'List the top level of this workspace, and say in two sentences what it seems to be for.',
    '列出这个工作区的顶层内容，并用两句话说明它大概是做什么的。',
  ),
  reminderName: text('Hello from Belfry', '来自 Belfry 的问候'),
  reminderPrompt: text('This is how a reminder reaches you.', '提醒就是这样送达的。'),
};
