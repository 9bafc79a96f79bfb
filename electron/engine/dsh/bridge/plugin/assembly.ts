// Leaves the tools that a run may not use out of its request, with all that is said of them.
import {
  familyOf,
  matchesAny,
  patternsOf,
  permits,
  TOOL_NEEDED,
  type ToolLimit,
} from '../../../../../shared/tool-limit';
import type { Assembly } from './dsh';

/** Any other section is named after its tool, as `tool:bash`, or its server, as `mcp:github`. */
const SUBJECTS = new Map([
  ['tool:goal', patternsOf('goals')],
  ['tool:jobs', ['job_*']],
  ['tool:cordis', ['cordis_*']],
  ['tool:pty', ['terminal_*']],
  ['tool:session-query', ['session_*']],
  ['team:policy', ['spawn_teammate']],
  ['mcp-resource-servers', ['read_mcp_resource']],
]);

/** After an update, an earlier bridge may have added it already. */
const WITHHELD_SECTION = 'belfry:withheld';
/** It declares every tool to the preset that calls them from a program. */
const SDK_SECTION = 'tools:sdk';
const SDK_MEMBER = /^(?: {2}\/\*\*.*\*\/\n)? {2}"?([\w.-]+)"?: .*\n(?:(?: {3}| {2}[}\]]).*\n)*/gm;

/** The result depends only on the limit and on DSH, so that the model's cache serves it each run. */
export function narrowed(assembly: Assembly, tools: string[], limit: ToolLimit): Assembly {
  const hidden = tools.filter((name) => !permits(limit, name));
  const isOfHidden = (section: string): boolean => {
    const subject = SUBJECTS.get(section) ?? patternsOf(section.replace(/^tool:/, ''));
    const about = tools.filter((name) => matchesAny(subject, name));
    return about.length > 0 && about.every((name) => hidden.includes(name));
  };
  const undeclared = (sdk: string): string =>
    sdk.replace(SDK_MEMBER, (member, name: string) => (hidden.includes(name) ? '' : member));
  const sections = assembly.sections
    .filter(({ name }) => name !== WITHHELD_SECTION && !isOfHidden(name))
    .map((it) => (it.name === SDK_SECTION ? { ...it, text: undeclared(it.text) } : it));
  return {
    ...assembly,
    tools: assembly.tools.filter(({ name }) => permits(limit, name)),
    sections: [...sections, ...withheldSection(hidden, limit)],
  };
}

/** A model does not call what it cannot see, so it needs another way to say what the task lacks. */
function withheldSection(hidden: string[], { deny }: ToolLimit): Assembly['sections'] {
  const unasked = hidden.filter((name) => !matchesAny([...deny, 'exit_plan_mode'], name));
  const families = [...new Set(unasked.map(familyOf))].sort();
  const text = `Tools withheld from this run: ${families.join(', ')}. If the task needs one, end your answer with a line "${TOOL_NEEDED}: <name>".`;
  return families.length > 0 ? [{ name: WITHHELD_SECTION, text }] : [];
}
