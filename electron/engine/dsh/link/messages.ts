import { text, type Text } from '../../../../shared/text';

export const addressProblems = {
  notAnAddress: text(
    'That holds no address. Paste the line that DSH printed, which begins with "dsh web:".',
    '其中没有地址。请粘贴 DSH 启动时输出的那一行（以“dsh web:”开头）。',
  ),
  plainHttp: (host: string): Text =>
    text(
      `${host} is not this computer's loopback address, and plain HTTP would expose the login. Use 127.0.0.1, HTTPS or an SSH tunnel.`,
      `${host} 不是本机回环地址，明文 HTTP 会泄露登录凭据。请改用 127.0.0.1、HTTPS 或 SSH 隧道。`,
    ),
  inVariable: (name: string, problem: Text): Text =>
    text(`${name} cannot be used. ${problem.en}`, `${name} 的值无法使用。${problem.zh}`),
  notAPort: text('It must be a number from 0 to 65535.', '它必须是 0 到 65535 之间的数字。'),
  fixedByVariable: (origin: string): Text =>
    text(
      `BELFRY_DSH_URL ties Belfry to ${origin}. Unset it to use another DSH or to have Belfry start one.`,
      `BELFRY_DSH_URL 已将 Belfry 固定到 ${origin}。如需连接其他 DSH 或由 Belfry 启动 DSH，请先取消该变量。`,
    ),
  remote: (origin: string): Text =>
    text(
      `Belfry is set to use DSH at ${origin}, so it starts none on this computer. Clear the address first.`,
      `Belfry 已设置为使用 ${origin} 上的 DSH，因此不会在本机启动。请先清除该地址。`,
    ),
};

export const linkProblems = {
  notFound: text(
    'No DSH was found. Start it with "dsh web" or let Belfry start it. If it is running, paste the line that it printed.',
    '没有找到 DSH。请运行“dsh web”，或让 Belfry 启动它；如果它已在运行，请粘贴它输出的地址行。',
  ),
  noAnswer: (origin: string): Text =>
    text(
      `No DSH answers at ${origin}. Start it, or check the address.`,
      `${origin} 上没有 DSH 响应。请启动 DSH，或检查地址。`,
    ),
  loginNeeded: (origin: string): Text =>
    text(
      `DSH at ${origin} asks for a login. Paste the line that it printed when it last started, with its token, or install the bridge.`,
      `${origin} 上的 DSH 需要登录。请粘贴它最近一次启动时输出的地址行（含 token），或安装桥接插件。`,
    ),
  tokenRefused: text(
    'DSH did not accept that token. Copy the whole line that it printed when it last started.',
    'DSH 不接受这个 token。请完整复制它最近一次启动时输出的那一行。',
  ),
  starting: text('DSH is starting. Try again in a moment.', 'DSH 正在启动，请稍后再试。'),
};

export const linkNotices = {
  loginNeeded: text('Log in to DSH', '请登录 DSH'),
  runsWait: (problem: Text): Text =>
    text(`${problem.en} Runs wait until then.`, `${problem.zh}在此之前，任务会一直等待。`),
  loginEnding: text('The DSH login runs out soon', 'DSH 登录即将过期'),
  renewLogin: (days: number): Text =>
    text(
      `It ends within ${days === 1 ? 'a day' : `${days} days`}. Paste the line that "dsh web" printed again, or install the bridge, which logs in by itself.`,
      `登录将在 ${days} 天内过期。请重新粘贴“dsh web”输出的地址行，或安装可自动登录的桥接插件。`,
    ),
  elsewhere: text('This DSH runs without the bridge', '此 DSH 没有桥接插件'),
  noBridgeThere: (origin: string, home: string): Text =>
    text(
      `DSH at ${origin} does not keep its data in ${home}, so Belfry takes it for another computer's, and runs tasks there without the bridge. If it is on this one, start Belfry with the same DSH_HOME.`,
      `${origin} 上的 DSH 没有把数据保存在 ${home}，因此 Belfry 认为它在另一台电脑上，并在没有桥接插件的情况下运行任务。如果它就在本机，请用相同的 DSH_HOME 启动 Belfry。`,
    ),
  mayStart: text('May Belfry start DSH?', '允许 Belfry 启动 DSH 吗？'),
  whyStart: text(
    'A task needed DSH and Belfry found none. If you agree, Belfry starts it whenever a task is due.',
    '有任务需要 DSH，但 Belfry 没有找到它。如果你同意，Belfry 会在任务到期前自动启动 DSH。',
  ),
};
