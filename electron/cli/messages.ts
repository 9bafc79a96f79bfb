import { valueProblems } from '../../shared/task/flags/values';
import { text, type Text } from '../../shared/text';

export const problems = {
  ...valueProblems,
  notRunning: (home: string): Text =>
    text(
      `Belfry is not running for the data folder ${home}. Open the app with "belfry", or start "belfry serve".`,
      `数据文件夹 ${home} 的 Belfry 没有在运行。请用“belfry”打开应用，或启动“belfry serve”。`,
    ),
  cannotKnock: (home: string, cause: string): Text =>
    text(
      `Belfry obeys only programs that can write to ${home}, and this one cannot (${cause}). A command in an agent's sandbox never can.`,
      `Belfry 只听从能写入 ${home} 的程序，而当前程序无法写入（${cause}）。智能体沙箱中的命令始终无法写入。`,
    ),
  connectionLost: text(
    'Belfry stopped before it answered, so the command may or may not have taken effect.',
    'Belfry 在应答之前停止了，命令可能已生效，也可能没有。',
  ),
  noDisplay: text(
    'There is no display for the tray app. Use "belfry serve" to run tasks without a desktop.',
    '没有可供托盘应用使用的显示器。没有桌面时，请用“belfry serve”运行任务。',
  ),
  required: text('This option is required.', '必须提供此选项。'),
  repeated: text(
    'It takes one value, and was given more than once.',
    '此选项只接受一个值，却出现了多次。',
  ),
  needs: (option: string): Text => text(`It needs ${option}.`, `需要同时提供 ${option}。`),
  noTarget: text(
    'Say where the task runs: --workspace DIR, --conversation ID or --notify-only.',
    '请指定任务在哪里运行：--workspace DIR、--conversation ID 或 --notify-only。',
  ),
  oneOrAll: text('Give either an id or --all.', '请提供 ID 或 --all，二者取其一。'),
  nothingToChange: text('Give at least one option to change.', '请至少提供一个要修改的选项。'),
  noEffect: (option: string): Text =>
    text(`${option} has no effect with this target.`, `${option} 对这种运行方式不起作用。`),
  fileTooLarge: (path: string, bytes: number): Text =>
    text(`${path} is larger than ${bytes} bytes.`, `${path} 超过了 ${bytes} 字节。`),
  unconfirmed: text(
    'This deletes the task and its records; a prompt already delivered is not taken back. Add --yes to go ahead.',
    '这会删除任务及其运行记录；已投递的指令不会撤回。确认删除请加上 --yes。',
  ),
  unconfirmedDiscard: text(
    'This deletes the worktree with its changes. Add --yes to go ahead.',
    '这会删除工作树及其中的改动。确认删除请加上 --yes。',
  ),
  noSuchSetting: (key: string): Text =>
    text(
      `There is no setting "${key}". "belfry config get" lists them.`,
      `没有名为“${key}”的设置。可用“belfry config get”查看全部设置。`,
    ),
  setElsewhere: (command: string): Text =>
    text(`Use "belfry ${command}" for this.`, `请使用“belfry ${command}”。`),
  nothingAsked: text('This run is not waiting for an answer.', '该运行没有在等待回应。'),
  wrongAnswer: (options: string): Text =>
    text(`Answer this request with ${options}.`, `请用 ${options} 回应此请求。`),
  replyCount: (count: number): Text =>
    text(
      `The agent asked ${count} questions. Give --reply once for each, in order.`,
      `智能体提出了 ${count} 个问题。请按顺序为每个问题各提供一次 --reply。`,
    ),
  builtInCalendar: (path: string): Text =>
    text(
      `${path} cannot be read, so the built-in holidays and peak hours are used.`,
      `无法读取 ${path}，改用内置的节假日和高峰时段。`,
    ),
  notJson: text('It is not valid JSON.', '不是有效的 JSON。'),
};

export const remoteProblems = {
  noToken: text(
    'BELFRY_URL needs a valid token. "belfry token" prints one on the engine\'s machine.',
    '使用 BELFRY_URL 需要有效的令牌。请在引擎所在的机器上用“belfry token”生成。',
  ),
  unreachable: (origin: string, cause: string): Text =>
    text(
      `Belfry cannot be reached at ${origin} (${cause}).`,
      `无法连接 ${origin} 上的 Belfry（${cause}）。`,
    ),
  notBelfry: (origin: string, status: number): Text =>
    text(
      `What answered at ${origin} is not Belfry (HTTP ${status}). Check the address and the proxy.`,
      `在 ${origin} 应答的不是 Belfry（HTTP ${status}）。请检查地址和代理。`,
    ),
  onlyLocal: text(
    "This command opens the data folder itself. Run it on the engine's machine, without BELFRY_URL.",
    '此命令直接打开数据文件夹。请在引擎所在的机器上运行，且不要设置 BELFRY_URL。',
  ),
};
