import { text, type Text } from '../../../../shared/text';

export const sendProblems = {
  /** Without a `cause`, it timed out. */
  unreachable(cause: string | null, proxy: URL | null): Text {
    if (proxy) {
      return text(
        `The service could not be reached through the proxy ${proxy.host} (${cause ?? 'no answer'}). To go around it, name the service in NO_PROXY.`,
        `无法通过代理 ${proxy.host} 连接到服务（${cause ?? '没有响应'}）。如需绕过代理，请把该服务写入 NO_PROXY。`,
      );
    }
    return cause === null
      ? text('The service did not answer in time.', '服务未及时响应。')
      : text(`The service could not be reached (${cause}).`, `无法连接到服务（${cause}）。`);
  },
  badProxy: text(
    'HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is not an http://, https:// or socks5:// address.',
    'HTTPS_PROXY、HTTP_PROXY 或 ALL_PROXY 不是 http://、https:// 或 socks5:// 地址。',
  ),
  redirect: text(
    'The address redirects elsewhere. Enter the final address.',
    '该地址会跳转到别处，请填写最终地址。',
  ),
  strangeReply: text(
    'The reply was not one that this kind of service gives. Check the address and the kind.',
    '收到的回复不像来自这类服务，请检查地址和渠道类型。',
  ),
  refused: (words: string): Text =>
    text(`The service refused the message: ${words}`, `服务拒绝了这条消息：${words}`),
  someRefused: (count: number): Text =>
    text(
      `The server refused ${count} of the recipients. The others have the message.`,
      `服务器拒绝了 ${count} 个收件人，其余收件人已收到。`,
    ),
  noTls: text(
    'The server offers no encryption at this port, so nothing was sent. Try another port, usually 465 or 587.',
    '该服务器的这个端口不支持加密，因此没有发送。请尝试其他端口，通常是 465 或 587。',
  ),
  tooSoon: (seconds: number): Text =>
    text(
      `The service takes no more messages for now. Try again in ${seconds === 1 ? 'a second' : `${seconds} seconds`}.`,
      `该服务暂时不再接收消息，请在 ${seconds} 秒后重试。`,
    ),
  channelRemoved: text('The channel was removed.', '该渠道已被删除。'),
  noAddress: text('The channel has no address. Enter it again.', '该渠道没有地址，请重新填写。'),
};

export const endpointProblems = {
  addressNeeded: text('Enter the address of the webhook.', '请填写 Webhook 地址。'),
  badAddress: text(
    'It must be an address that starts with https:// or http://.',
    '地址必须以 https:// 或 http:// 开头。',
  ),
  topicNeeded: text(
    'The address must end in the topic, as in https://ntfy.sh/my-topic.',
    '地址必须以主题结尾，例如 https://ntfy.sh/my-topic。',
  ),
  badToken: text(
    'An access token has only ASCII letters, digits and signs, and no spaces.',
    '访问令牌只能包含 ASCII 字母、数字和符号，且不能有空格。',
  ),
  notForKind: text('This kind of channel has no use for it.', '这类渠道用不到此项。'),
  botTokenNeeded: text(
    "Enter the bot's token from BotFather, as in 123456:ABC-def.",
    '请填写 BotFather 给出的机器人令牌，例如 123456:ABC-def。',
  ),
  chatNeeded: text(
    "Enter the chat's id, which is a number, or the @name of a public channel.",
    '请填写聊天 ID（一串数字），或公开频道的 @名称。',
  ),
  serverNeeded: text(
    'Enter the mail server, as in smtp.example.com:465.',
    '请填写邮件服务器，例如 smtp.example.com:465。',
  ),
  badMailbox: (typed: string): Text =>
    typed === ''
      ? text('Enter the address to send to.', '请填写收件人地址。')
      : text(`“${typed}” is not an email address.`, `“${typed}”不是邮箱地址。`),
  oneSender: text('There can be only one sender.', '发件人只能有一个。'),
  userNeeded: text(
    'Enter the user name that goes with the password.',
    '请填写与密码对应的用户名。',
  ),
  passwordNeeded: text("Enter this user's password.", '请填写该用户的密码或授权码。'),
};

export const channelMessages = {
  nothingToReport: text('Nothing to report.', '没有需要报告的内容。'),
  notFound: text('There is no such channel.', '没有这个渠道。'),
  nameTaken: text('Another channel has this name.', '已有同名的渠道。'),
  testTitle: text('Belfry: test message', 'Belfry：测试消息'),
  testBody: text(
    'Outcomes of your tasks, and what needs you, will arrive here.',
    '任务的运行结果和需要你处理的事项将发送到这里。',
  ),
  open: text('Open in Belfry', '在 Belfry 中打开'),
  openThere: text('Open in Belfry, on the computer where it runs', '在运行 Belfry 的电脑上打开'),
  middleLeftOut: text(
    '(The middle is left out here. Belfry has the whole.)',
    '（中间部分已省略，完整内容请在 Belfry 中查看。）',
  ),
  failing: (channel: string): Text =>
    text(`Messages are not reaching “${channel}”`, `消息无法发送到“${channel}”`),
  reviewWaiting: (files: number): Text =>
    text(
      `${files} changed ${files === 1 ? 'file awaits' : 'files await'} your review in Belfry.`,
      `有 ${files} 个文件的改动等待你在 Belfry 中审阅。`,
    ),
  asksApproval: (tool: string): Text =>
    text(`The agent asks for your approval to use ${tool}.`, `智能体请求你批准使用 ${tool}。`),
  deniedIn: (minutes: number): Text =>
    text(
      `Without an answer, it is denied in about ${minutes} ${minutes === 1 ? 'minute' : 'minutes'}.`,
      `如果无人回应，约 ${minutes} 分钟后将被拒绝。`,
    ),
  hostDown: text('DSH cannot be reached', '无法连接到 DSH'),
  waitingForHost: (names: string[], more: number): Text =>
    text(
      `Waiting for it: ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}.`,
      `正在等待的任务：${names.join('、')}${more > 0 ? `，另有 ${more} 个` : ''}。`,
    ),
};
