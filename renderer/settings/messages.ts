import { text, type Text } from '../../shared/text';

export const sectionNames = {
  general: text('General', '通用'),
  dsh: text('DSH', 'DSH'),
  notifications: text('Notifications', '通知'),
  runs: text('Runs and limits', '运行与限额'),
  prices: text('Prices', '价格'),
  calendar: text('Calendar', '日历'),
  channels: text('Channels', '渠道'),
  import: text('Import and export', '导入与导出'),
  about: text('About', '关于'),
};

export const settingsWords = {
  title: text('Settings', '设置'),
  sections: text('Sections of the settings', '设置分类'),
  save: text('Save', '保存'),
  saved: text('Saved', '已保存'),
  remove: text('Remove', '移除'),
};

export const generalWords = {
  language: text('Language', '语言'),
  languages: {
    system: text('System', '跟随系统'),
    en: text('English', 'English'),
    zh: text('简体中文', '简体中文'),
  },
  theme: text('Theme', '外观'),
  themes: {
    system: text('System', '跟随系统'),
    light: text('Light', '浅色'),
    dark: text('Dark', '深色'),
  },
  startAtLogin: text('Start at login', '登录时启动'),
  checkForUpdates: text('Tell me of new releases', '有新版本时通知我'),
  checkForUpdatesHint: text(
    'Asks GitHub once a day. Nothing about your tasks is sent, and nothing is installed.',
    '每天向 GitHub 查询一次，不会发送任务信息，也不会自动安装。',
  ),
  startAtLoginHint: text(
    'Tasks run only while Belfry does. It starts in the tray, with no window.',
    'Belfry 运行着，任务才会执行。它会直接驻留在托盘，不弹出窗口。',
  ),
};

export const notificationWords = {
  intro: text(
    'Each task says for itself when to notify you. These apply to all of them.',
    '何时通知由各个任务自己决定，下面的设置对所有任务生效。',
  ),
  quietHours: text('Quiet hours', '免打扰时段'),
  quietHoursHint: text(
    'Tasks still run, and their results wait in the inbox.',
    '任务照常运行，结果会留在收件箱里。',
  ),
  hours: text('Hours', '时段'),
  answers: text('Show answers in notifications', '在通知中显示回答'),
  answersHint: text(
    'Turn this off if others can see your screen.',
    '如果别人能看到你的屏幕，建议关闭。',
  ),
};

export const runWords = {
  atOnce: text('Runs at once', '同时运行数'),
  atOnceHint: text('Further runs wait in a queue.', '超出的运行会排队等待。'),
  requestWait: text('Wait for an answer', '等待答复'),
  requestWaitHint: text(
    'An approval or a question is denied after this long.',
    '审批或提问超过这个时间无人答复，就会被拒绝。',
  ),
  jobGrace: text('Wait for a job left running', '等待遗留的后台作业'),
  jobGraceHint: text(
    'A job that the agent leaves running after its answer, such as a dev server, is stopped after this long.',
    '智能体回答后仍在运行的作业（如开发服务器），超过这个时间就会被停止。',
  ),
  failures: text('Failures before a pause', '连续失败后暂停'),
  failuresHint: text(
    'A task that fails this many times in a row is paused.',
    '任务连续失败达到这个次数，就会自动暂停。',
  ),
  tokens: text('Token limits', 'Token 上限'),
  tokensHint: text(
    'These stop an agent that does not stop by itself. A task can override the first two.',
    '用来拦住失控的任务。前两项可以在任务里单独设置。',
  ),
  perRun: text('One run', '每次运行'),
  perTask: text('One task in a day', '每个任务每天'),
  perDay: text('All tasks in a day', '所有任务每天'),
  history: text('History', '历史记录'),
  historyDays: text('Days to keep records', '记录保留天数'),
  historyRuns: text('Records always kept for each task', '每个任务至少保留的记录数'),
  historyRunsHint: text('However old they are.', '无论过去多久都会保留。'),
};

export const calendarWords = {
  peak: text('Peak hours', '高峰时段'),
  peakHint: text(
    'When DeepSeek charges full price. Off-peak tasks wait these out. Chinese public holidays are always off-peak.',
    'DeepSeek 按全价计费的时段，闲时任务会避开。法定节假日全天都算闲时。',
  ),
  zone: text('Time zone', '时区'),
  days: text('Days', '星期'),
  window: (number: number): Text => text(`Window ${number}`, `时段 ${number}`),
  removeWindow: (number: number): Text => text(`Remove window ${number}`, `移除时段 ${number}`),
  addWindow: text('Add hours', '添加时段'),
  reset: text('Restore the defaults', '恢复默认'),
  holidays: text('Chinese holidays', '中国节假日'),
  holidaysHint: text(
    "Each year's days off and make-up days are announced late in the year before. Load a new year from a JSON file in holiday-cn's format.",
    '每年的放假和调休安排会在前一年年底公布。可以从 holiday-cn 格式的 JSON 文件载入新的年份。',
  ),
  years: text('Years known', '已有年份'),
  load: text('Load a file…', '载入文件…'),
  loaded: text('Holidays loaded', '已载入节假日'),
  tooLarge: text(
    'That file is too large to be a year of holidays.',
    '文件太大，不像是节假日数据。',
  ),
};

export const aboutWords = {
  tagline: text(
    'Runs DeepSeek Harness tasks on a schedule, and tells you how they ended.',
    '按时运行 DeepSeek Harness 任务，并把结果告诉你。',
  ),
  version: text('Version', '版本'),
  home: text('Data folder', '数据文件夹'),
  api: text('API address', 'API 地址'),
  copy: (what: Text): Text => text(`Copy: ${what.en}`, `复制${what.zh}`),
};

export const tokenWords = {
  title: text('API tokens and browsers', 'API 令牌和浏览器'),
  about: text(
    'Each has full control of Belfry. "belfry token" makes a token, and "belfry web" logs a browser in.',
    '它们都可以完全控制 Belfry。“belfry token”用于生成令牌，“belfry web”用于登录浏览器。',
  ),
  use: (made: string, used: string | null): Text =>
    text(
      `Made ${made} · ${used ? `last used ${used}` : 'never used'}`,
      `创建于 ${made} · ${used ? `上次使用 ${used}` : '从未使用'}`,
    ),
  revoke: text('Revoke', '撤销'),
  revokeQuestion: (name: string): Text => text(`Revoke "${name}"?`, `撤销“${name}”？`),
  logOutWarning: text('That browser is logged out at once.', '该浏览器将立即退出登录。'),
  revokeWarning: text(
    'Scripts that use this token stop working at once.',
    '使用此令牌的脚本将立即失效。',
  ),
};
