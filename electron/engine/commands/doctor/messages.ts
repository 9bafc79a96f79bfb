import type { HostStatus } from '../../../../shared/host';
import { text, type Text } from '../../../../shared/text';

/** Adds the words of DSH, the model's service or a check. */
export const withDetail = (message: Text, detail?: string | null): Text =>
  detail ? text(`${message.en}\n${detail}`, `${message.zh}\n${detail}`) : message;

export const hostStates: Record<HostStatus['state'], Text> = {
  connecting: text('Belfry is still looking for DSH.', 'Belfry 仍在查找 DSH。'),
  connected: text('DSH is connected.', '已连接 DSH。'),
  unreachable: text('DSH is not reachable, so runs wait.', '无法连接 DSH，任务会一直等待。'),
  'login-needed': text('DSH asks for a login, so runs wait.', 'DSH 需要登录，任务会一直等待。'),
  starting: text('DSH is starting.', 'DSH 正在启动。'),
  'start-failed': text('DSH will not start, so runs wait.', 'DSH 无法启动，任务会一直等待。'),
};

export const hostWords = {
  connected: (origin: string, dialect: string, started: boolean): Text =>
    text(
      `DSH answers at ${origin} (API ${dialect}${started ? ', started by Belfry' : ''}).`,
      `已连接 ${origin} 上的 DSH（API ${dialect}${started ? '，由 Belfry 启动' : ''}）。`,
    ),
  loginLasts: (days: number): Text =>
    text(
      `The login lasts another ${days === 1 ? 'day' : `${days} days`}.`,
      `登录还有 ${days} 天有效期。`,
    ),
  startsOnDemand: text(
    'DSH is not running. Belfry starts it when a task is due.',
    'DSH 未在运行。任务到期时，Belfry 会启动它。',
  ),
  canStart: text('If DSH is down, Belfry can start it.', 'DSH 未运行时，Belfry 可以启动它。'),
  cannotStart: text('If DSH is down, Belfry cannot start it.', 'DSH 未运行时，Belfry 无法启动它。'),
  neverStarts: text('If DSH is down, runs wait for it.', 'DSH 未运行时，任务会等待它启动。'),
  allowStart: text(
    'To have Belfry start it, allow that in Settings or run "belfry config set startHost yes".',
    '如需由 Belfry 启动，请在设置中允许，或运行“belfry config set startHost yes”。',
  ),
};

export const integrationWords = {
  noTools: text("Belfry's tools have not been added to DSH.", '尚未把 Belfry 的工具添加到 DSH。'),
  tools: text("DSH has Belfry's tools.", 'Belfry 的工具已添加到 DSH。'),
  toolsStale: text(
    "DSH's entry for Belfry's tools has an old address or token.",
    'DSH 中 Belfry 工具的地址或令牌已过时。',
  ),
  addAgain: text(
    'Remove the tools in Settings and add them again.',
    '请在设置中移除工具后重新添加。',
  ),
};

export const storeWords = {
  unusable: text('Belfry cannot save anything.', 'Belfry 无法保存任何数据。'),
  free(folder: string, megabytes: number): Text {
    const size = megabytes < 1024 ? `${megabytes} MB` : `${Math.floor(megabytes / 1024)} GB`;
    return text(
      `The data folder ${folder} has ${size} free.`,
      `数据文件夹 ${folder} 剩余 ${size}。`,
    );
  },
  temporary: text(
    "Belfry's or DSH's folder lies in the temporary folder, where any task that may write could take control of it.",
    'Belfry 或 DSH 的文件夹位于临时文件夹中，任何可写入的任务都能借此控制它。',
  ),
  moveOut: text(
    'Move it, and set BELFRY_HOME or DSH_HOME to the new place.',
    '请移走该文件夹，并把 BELFRY_HOME 或 DSH_HOME 设为新位置。',
  ),
  makeRoom: text(
    'Free some space. On a full disk no run can be recorded, so none starts.',
    '请清理磁盘空间。磁盘写满后无法保存运行记录，任务也不会开始。',
  ),
  makePrivate: text(
    'Other users can write to it, and so could add tasks. Make it private with "chmod 700".',
    '其他用户可以写入该文件夹，从而添加任务。请用“chmod 700”将其设为私有。',
  ),
};

export const taskWords = {
  allPaused: text('All tasks are paused.', '所有任务都已暂停。'),
  resumeAll: text('Resume them from the tray or the window.', '可在托盘菜单或窗口中恢复。'),
  allWell: (active: number): Text =>
    text(
      `No task is blocked, stalled or failing (${active} active).`,
      `没有受阻、停滞或持续失败的任务（${active} 个已启用）。`,
    ),
  trouble: (name: string, state: Text, reason?: Text): Text =>
    text(
      `"${name}": ${state.en}${reason ? ` (${reason.en})` : ''}.`,
      `“${name}”：${state.zh}${reason ? `（${reason.zh}）` : ''}。`,
    ),
  pausedByFailures: text('Paused after repeated failures', '因连续失败已暂停'),
  mendAndResume: (advice?: Text): Text =>
    advice
      ? text(`${advice.en} Then resume the task.`, `${advice.zh}然后恢复该任务。`)
      : text('See its latest records, then resume it.', '请查看它最近的运行记录，然后恢复该任务。'),
  seeRuns: text('Its latest records say why.', '原因见它最近的运行记录。'),
  lookOrCancel: text(
    'Open its conversation to see what it is doing, or cancel the run.',
    '请打开它的对话查看情况，或取消这次运行。',
  ),
  answerIt: text(
    "Answer its request in Belfry's window or in the conversation.",
    '请在 Belfry 窗口或对话中回应它的请求。',
  ),
  holidaysKnown: (year: number): Text =>
    text(`Chinese holidays are known through ${year}.`, `已有截至 ${year} 年的中国节假日数据。`),
};

export const selfTestWords = {
  taskName: text('Belfry self-test', 'Belfry 自检'),
  seeDoctor: text('"belfry doctor" tells more.', '运行“belfry doctor”可了解详情。'),
  connected: (dialect: string): Text =>
    text(`DSH answers, with API ${dialect}.`, `已连接 DSH，API 版本 ${dialect}。`),
  listing: text("Reading DSH's lists", '读取 DSH 的列表'),
  listed: (presets: number, models: number): Text =>
    text(
      `DSH's lists can be read (presets: ${presets}, models: ${models}).`,
      `可以读取 DSH 的列表（${presets} 个预设，${models} 个模型）。`,
    ),
  running: text('Running the test task', '运行测试任务'),
  ran: (tokens: number): Text =>
    text(
      `A read-only task was delivered and answered (output tokens: ${tokens}).`,
      `只读任务已投递并得到回答（输出 ${tokens} 个 token）。`,
    ),
  ended: (state: Text, code: string | null, delivered: boolean): Text =>
    text(
      `The test task was ${delivered ? '' : 'not '}delivered. Its state: ${state.en}${code ? ` (${code})` : ''}.`,
      `测试任务${delivered ? '已' : '未'}投递。状态：${state.zh}${code ? `（${code}）` : ''}。`,
    ),
  tidying: text('Tidying up', '清理'),
  tidied: text(
    'Its conversation was archived, and its workspace and record removed.',
    '已归档测试对话，并移除其工作区和运行记录。',
  ),
  failed: (doing: Text, code: string | null): Text =>
    text(
      `${doing.en} failed${code ? ` (${code})` : ''}.`,
      `${doing.zh}失败${code ? `（${code}）` : ''}。`,
    ),
};
