// From a task's three tool options to what its runs may use.
import * as z from 'zod';
import { matchesAny, patternsOf, permits, TOOL_GROUPS, type ToolLimit } from '../tool-limit';

export const TOOL_SETS = ['standard', 'lean'] as const;

export const TOOL_NAME = /^(?:[\w.:-]{1,128}\*?|\*)$/;

/** People also type several names as one. The engine judges each, as only it knows the host's. */
export const toolNamesSchema = z
  .array(z.string().trim().min(1).max(1000))
  .overwrite((names) => [...new Set(names.flatMap((it) => it.match(/[^\s,，、]+/g) ?? []))])
  .max(200);

export interface ToolChoice {
  tools: (typeof TOOL_SETS)[number];
  allowTools: string[];
  denyTools: string[];
  permission: string;
}

/** They keep the agent's books, or hand a subagent's result back. */
const HARMLESS = [
  'todo_write',
  'job_output',
  'job_list',
  'job_kill',
  'structured_output',
  'report',
];
/** One preset calls every tool through `run_code`. */
const LEAN = [...HARMLESS, 'bash', 'pwsh', 'run_code', 'read', 'read_image', 'glob', 'grep'];
// prettier-ignore
const STANDARD = [
  ...LEAN, ...['editing', 'web'].flatMap(patternsOf),
  ...patternsOf('subagents').filter((name) => name !== 'workflow'),
  'ask_user_question', 'present', 'skill', 'working_directory', 'load_workspace_dependencies',
];

/** A program that the agent writes can start any command, so these go when the shell does. */
const RUNS_PROGRAMS = ['run_code', 'workflow'];
/** Without its companions, a tool starts what the agent can neither follow nor end. */
const COMPANIONS: Record<string, string[]> = {
  create_goal: ['get_goal', 'update_goal'],
  subagent: ['list_agents', 'send_message', 'interrupt_agent'],
  subagent_fork: ['list_agents', 'send_message', 'interrupt_agent'],
};

/** The tools of DSH's own that Belfry has heard of. */
export const KNOWN_TOOLS = [
  ...new Set([...STANDARD, ...Object.values(TOOL_GROUPS).flat(), 'exit_plan_mode']),
].filter((name) => !name.endsWith('*'));

export function toolLimitOf({ tools, allowTools, denyTools, permission }: ToolChoice): ToolLimit {
  const asked = allowTools.flatMap(patternsOf);
  const denied = denyTools.flatMap(patternsOf);
  const lean = permission === 'read-only' ? LEAN : [...LEAN, ...patternsOf('editing')];
  const companions = Object.entries(COMPANIONS).flatMap(([name, others]) =>
    matchesAny(asked, name) ? others : [],
  );
  const otherShells = ['bash', 'pwsh'].some((name) => matchesAny(denied, name))
    ? [...patternsOf('shell'), ...RUNS_PROGRAMS].filter(
        (name) => !allowTools.some((it) => it.toLowerCase() === name),
      )
    : [];
  return {
    allow: [...new Set([...(tools === 'lean' ? lean : STANDARD), ...asked, ...companions])],
    deny: [...new Set([...denied, ...otherShells])],
    allowIfSandboxed: tools === 'lean' ? [] : ['workflow'],
  };
}

/** Whether a run could use any tool after an edit that it could not use before. */
export function widensTools(before: ToolChoice, after: ToolChoice): boolean {
  const [had, has] = [toolLimitOf(before), toolLimitOf(after)];
  // A pattern stands in for the tools that only it matches.
  const names = [...KNOWN_TOOLS, ...has.allow, ...had.deny];
  return names.some((name) => permits(has, name) && !permits(had, name));
}

type Lists = Pick<ToolChoice, 'allowTools' | 'denyTools'>;

/** The lists after one tool is switched on or off. They name no more than they must. */
export function withTool(choice: ToolChoice, tool: string, wanted: boolean, all: string[]): Lists {
  // A group or a pattern that covers it gives way to its other members.
  const without = (names: string[]): string[] =>
    names.flatMap((name) => {
      if (!matchesAny(patternsOf(name), tool)) return name;
      return all.filter((other) => other !== tool && matchesAny(patternsOf(name), other));
    });
  const isPlain = (name: string): boolean => name.toLowerCase() === tool.toLowerCase();
  const lists = {
    allowTools: choice.allowTools.filter((name) => !isPlain(name)),
    denyTools: wanted ? without(choice.denyTools) : choice.denyTools,
  };
  if (permits(toolLimitOf({ ...choice, ...lists }), tool) === wanted) return lists;
  const list = wanted ? 'allowTools' : 'denyTools';
  return { ...lists, [list]: [...lists[list], tool] };
}
