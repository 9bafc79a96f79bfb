// Which of DSH's tools a run may use. The bridge is built from this file too.

/** Lower-case names, which may end in `*`. What is denied is never allowed. */
export interface ToolLimit {
  allow: string[];
  deny: string[];
  /** Allowed only where DSH runs an agent's scripts in its sandbox, as it does from 0.2 on. */
  allowIfSandboxed: string[];
}

/** One name for all the tools that do one thing, in any release of DSH. */
export const TOOL_GROUPS: Readonly<Record<string, string[]>> = {
  shell: ['bash', 'pwsh', 'terminal_*'],
  editing: ['write', 'edit', 'str_replace_editor'],
  web: ['web_search', 'web_fetch'],
  // prettier-ignore
  subagents: [
    'subagent', 'subagent_fork', 'workflow', 'ralph',
    'list_subagent_models', 'list_agents', 'send_message', 'interrupt_agent',
  ],
  goals: ['create_goal', 'get_goal', 'update_goal'],
  schedule: ['schedule_create', 'schedule_list', 'schedule_update', 'schedule_delete'],
  plugins: ['plugin_manager', 'cordis_*'],
  mcp: ['mcp__*', 'list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'],
};

/** What a name stands for: a group, `mcp:SERVER`, a pattern or one tool. */
export function patternsOf(typed: string): string[] {
  const name = typed.toLowerCase();
  if (Object.hasOwn(TOOL_GROUPS, name)) return TOOL_GROUPS[name] ?? [];
  return [name.replace(/^mcp:(.+)/, 'mcp__$1__*')];
}

export function matchesAny(patterns: readonly string[], tool: string): boolean {
  const name = tool.toLowerCase();
  return patterns.some((it) => (it.endsWith('*') ? name.startsWith(it.slice(0, -1)) : it === name));
}

export const permits = ({ allow, allowIfSandboxed, deny }: ToolLimit, tool: string): boolean =>
  (matchesAny(allow, tool) || matchesAny(allowIfSandboxed, tool)) && !matchesAny(deny, tool);

/** The name that stands for a tool and its like: its MCP server, its group, or else its own. */
export function familyOf(tool: string): string {
  const server = /^mcp__(.+?)__/.exec(tool)?.[1];
  if (server) return `mcp:${server}`;
  return Object.keys(TOOL_GROUPS).find((group) => matchesAny(patternsOf(group), tool)) ?? tool;
}

/** Begins the line with which an agent names a tool that it lacks. */
export const TOOL_NEEDED = 'TOOL_NEEDED';
