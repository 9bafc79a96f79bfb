import { text, type Text } from '../../../../shared/text';

export const startProblems = {
  notFound: (program: string): Text =>
    text(
      `"${program}" was not found. If you use DSH Desktop, open it. Otherwise install DSH, or give its command in Settings (hostCommand).`,
      `找不到“${program}”。如果用的是 DSH 桌面版，请打开它；否则请安装 DSH，或在设置中填写它的命令（hostCommand）。`,
    ),
  unknownShim: (file: string): Text =>
    text(
      `Belfry cannot tell which script ${file} runs. In Settings, give the command as "node" and the path of DSH's bin.js.`,
      `Belfry 无法确定 ${file} 运行的是哪个脚本。请在设置中把命令改为“node”加上 DSH 的 bin.js 路径。`,
    ),
  cannotRun: (cause: string): Text =>
    text(`DSH could not be started: ${cause}`, `无法启动 DSH：${cause}`),
  ended: (excerpt: string): Text =>
    excerpt === ''
      ? text(
          'DSH ended soon after it started, and gave no reason. Try "dsh web" in a terminal.',
          'DSH 启动后很快退出，且没有给出原因。请在终端中试运行“dsh web”。',
        )
      : text(
          `DSH ended soon after it started. It said:\n${excerpt}`,
          `DSH 启动后很快退出。它的输出：\n${excerpt}`,
        ),
  silent: (pid: number): Text =>
    text(
      `The DSH that Belfry started (process ${pid}) does not answer. If you end it, Belfry starts another.`,
      `Belfry 启动的 DSH（进程 ${pid}）没有响应。结束该进程后，Belfry 会重新启动一个。`,
    ),
  rival: (pid: number): Text =>
    text(
      `DSH is running (process ${pid}) at an address that Belfry does not know, and a second one would damage its data. Paste the line that it printed, or install the bridge and restart it.`,
      `DSH 已在运行（进程 ${pid}），但 Belfry 不知道它的地址；再启动一个会损坏它的数据。请粘贴它输出的地址行，或安装桥接插件后重启它。`,
    ),
  unsure: text(
    'Belfry cannot list the running programs to rule out another DSH, so it starts none. Start DSH yourself.',
    'Belfry 无法列出正在运行的程序，不能排除已有 DSH 在运行，因此不会启动。请手动启动 DSH。',
  ),
};

export const startNotices = {
  failed: text('DSH will not start', 'DSH 无法启动'),
  outOfReach: text('Belfry cannot reach your DSH', 'Belfry 连接不上你的 DSH'),
  twoHosts: text('Two DSH hosts are running', '有两个 DSH 正在运行'),
  closeOne: (pid: number): Text =>
    text(
      `Another DSH (process ${pid}) may share its data with the one that Belfry started, which can damage conversations. Belfry stops its own once your work there ends. Until then, use only that one.`,
      `另一个 DSH（进程 ${pid}）可能与 Belfry 启动的 DSH 共用数据，这会损坏对话。等你在后者中的工作结束后，Belfry 会将其停止；在此之前请只使用后者。`,
    ),
};
