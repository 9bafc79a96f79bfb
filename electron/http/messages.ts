import { LIMITS } from '../../shared/limits';
import { text, type Text } from '../../shared/text';

const BODY_MIB = LIMITS.requestBytes / 2 ** 20;
const FILE_MIB = LIMITS.importBytes / 2 ** 20;

export const httpProblems = {
  notJson: text('The body is not valid JSON in UTF-8.', '请求正文不是有效的 UTF-8 JSON。'),
  noToken: text(
    'Send "Authorization: Bearer TOKEN". The command "belfry token" prints one.',
    '请发送“Authorization: Bearer TOKEN”。可用命令“belfry token”获取令牌。',
  ),
  foreign: text(
    'The request\'s Host or Origin is not this server\'s own. Name a proxy with "belfry config set webUrl https://…".',
    '请求的 Host 或 Origin 不属于本服务。如需使用代理，请用“belfry config set webUrl https://…”指定其地址。',
  ),
  spentLink: text(
    'This link has been used or has expired. The command "belfry web" prints a new one.',
    '此链接已使用或已过期。可用命令“belfry web”生成新链接。',
  ),
  fileTooLarge: text(`The file is larger than ${FILE_MIB} MiB.`, `文件超过了 ${FILE_MIB} MiB。`),
  cannotListen: (port: number, cause: string): Text =>
    text(
      `Belfry cannot listen on port ${port} (${cause}). Another program may have it.`,
      `Belfry 无法监听端口 ${port}（${cause}），它可能已被其他程序占用。`,
    ),
  noPluginHeader: text(
    'Send the header "X-DSH-Scheduled-Tasks: 1".',
    '请发送请求头“X-DSH-Scheduled-Tasks: 1”。',
  ),
  noRoute: text(
    'There is no such command. /api/v1/openapi.json lists them all.',
    '没有这个命令。全部命令见 /api/v1/openapi.json。',
  ),
  wrongMethod: text('This address does not take that method.', '该地址不支持此请求方法。'),
  tooLarge: text(`The request is larger than ${BODY_MIB} MiB.`, `请求超过了 ${BODY_MIB} MiB。`),
  wrongType: text(
    'Send the body as "Content-Type: application/json".',
    '请以“Content-Type: application/json”发送请求正文。',
  ),
  internal: text(
    "Belfry could not handle the request. See Belfry's log.",
    'Belfry 无法处理该请求，请查看 Belfry 的日志。',
  ),
};

export const portMoved = {
  title: text('Belfry listens on another port', 'Belfry 改用了其他端口'),
  body: (from: number, to: number): Text =>
    text(
      `Another program had port ${from}, so Belfry took ${to}. Hooks, a proxy or a forward that lead to ${from} reach that program instead. Stop it, then run "belfry web --port ${from}".`,
      `端口 ${from} 被其他程序占用，Belfry 改用了 ${to}。指向 ${from} 的钩子、代理或端口转发会连到那个程序。请先停止它，再运行“belfry web --port ${from}”。`,
    ),
};
