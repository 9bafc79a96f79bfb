import { text, type Text } from '../../../../shared/text';

export const sendProblems = {
  timeout: text('The service did not answer in time.', '服务未及时响应。'),
  network: (code: string): Text =>
    text(`The service could not be reached (${code}).`, `无法连接到服务（${code}）。`),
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
  channelRemoved: text('The channel was removed.', '该渠道已被删除。'),
  noAddress: text('The channel has no address. Enter it again.', '该渠道没有地址，请重新填写。'),
};

export const channelMessages = {
  nothingToReport: text('Nothing to report.', '没有需要报告的内容。'),
  notFound: text('There is no such channel.', '没有这个渠道。'),
  nameTaken: text('Another channel has this name.', '已有同名的渠道。'),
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
  testTitle: text('Belfry: test message', 'Belfry：测试消息'),
  testBody: text('Outcomes of your tasks will arrive here.', '任务的运行结果将发送到这里。'),
  gaveUp: (channel: string): Text =>
    text(`An outcome could not be sent to “${channel}”`, `运行结果未能发送到“${channel}”`),
  reviewWaiting: (files: number): Text =>
    text(
      `${files} changed ${files === 1 ? 'file awaits' : 'files await'} your review in Belfry.`,
      `有 ${files} 个文件的改动等待你在 Belfry 中审阅。`,
    ),
};
