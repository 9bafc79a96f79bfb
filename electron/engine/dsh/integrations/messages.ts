import { text, type Text } from '../../../../shared/text';

export const toolProblems = {
  noGateway: text(
    "Belfry's local server is not running, so DSH could not reach the tools. Restart Belfry.",
    'Belfry 的本地服务没有运行，DSH 无法访问这些工具。请重启 Belfry。',
  ),
  unreadable: (file: string, line: number): Text =>
    text(
      `${file} is not a YAML list (see line ${line}), so Belfry left it as it is. Mend it and try again.`,
      `${file} 不是有效的 YAML 列表（见第 ${line} 行），Belfry 没有改动它。请修正后重试。`,
    ),
  notUtf8: (file: string): Text =>
    text(
      `${file} is not saved as UTF-8, so Belfry left it as it is. Save it as UTF-8 and try again.`,
      `${file} 不是 UTF-8 编码，Belfry 没有改动它。请另存为 UTF-8 后重试。`,
    ),
  nameTaken: (file: string): Text =>
    text(
      `${file} already has an MCP server named "belfry", and DSH does not boot with two. Remove that entry first.`,
      `${file} 中已有名为“belfry”的 MCP 服务，重名会导致 DSH 无法启动。请先删除该条目。`,
    ),
  noAccess: (path: string, cause: string): Text =>
    text(
      `Belfry could not read or write ${path} (${cause}).`,
      `Belfry 无法读写 ${path}（${cause}）。`,
    ),
};
