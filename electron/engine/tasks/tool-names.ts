// A mistyped name would leave a tool with the run, or keep one from it, and nobody would know.
import { invalid } from '../../../shared/refusal';
import type { TaskContent } from '../../../shared/task';
import { KNOWN_TOOLS, TOOL_NAME } from '../../../shared/task/tools';
import { text, type Text } from '../../../shared/text';
import { matchesAny, patternsOf, TOOL_GROUPS } from '../../../shared/tool-limit';
import type { HostLink } from '../dsh/link';

const GROUPS = [...Object.keys(TOOL_GROUPS), 'mcp:SERVER'];

const noSuchTool = (name: string, tools: string[]): Text =>
  text(
    `There is no tool "${name}". The groups are ${GROUPS.join(', ')}. The tools are ${tools.join(', ')}.`,
    `没有名为“${name}”的工具。可用的分组：${GROUPS.join('、')}。可用的工具：${tools.join('、')}。`,
  );

/** Judges the names that are new to the task. An MCP server may be down, so its tools always pass. */
export async function checkToolNames(
  link: Pick<HostLink, 'require'>,
  content: TaskContent,
  previous: TaskContent | undefined,
): Promise<void> {
  const isAmong = (tools: string[], name: string): boolean =>
    patternsOf(name).some(
      (it) => it.startsWith('mcp__') || tools.some((tool) => matchesAny([it], tool)),
    );
  const doubtful = (['allowTools', 'denyTools'] as const).flatMap((field) =>
    content[field]
      .filter((name) => !previous?.[field].includes(name))
      .filter((name) => !TOOL_NAME.test(name) || !isAmong(KNOWN_TOOLS, name))
      .map((name) => ({ field, name })),
  );
  if (doubtful.length === 0) return;

  const listed = await link
    .require()
    .then((host) => host.askBridge('tools', { preset: content.preset }))
    .catch(() => null);
  const tools = listed?.map(({ name }) => name).sort() ?? KNOWN_TOOLS.toSorted();
  const granted = content.allowTools.flatMap(patternsOf);
  for (const { field, name } of doubtful) {
    // With no list to go by, any tool may exist, but only one that is granted can be taken away.
    const mayExist = listed
      ? isAmong(tools, name)
      : field === 'allowTools' || matchesAny(granted, name);
    if (!TOOL_NAME.test(name) || !mayExist) throw invalid(field, noSuchTool(name, tools));
  }
}
