import { fits } from '../../../../shared/task';
import { TOOL_NAME, toolLimitOf } from '../../../../shared/task/tools';
import { matchesAny, patternsOf, permits, TOOL_NEEDED } from '../../../../shared/tool-limit';
import type { ToolLimit } from '../../../../shared/tool-limit';
import { expectsBridge } from '../../dsh/bridge/expected';
import type { HomeSources } from '../../dsh/home';
import type { Host } from '../../dsh/host';
import type { RunExtension } from '../../runs/extension';
import type { Stores } from '../../store/stores';
import { secretPlaces, type SecretParts } from './secret-places';

export type ToolParts = HomeSources & SecretParts & Pick<Stores, 'settings'>;

const NEEDED = new RegExp(
  String.raw`^[^\p{L}\d\n]{0,8}${TOOL_NEEDED}[*_\x60]*[:：](.{1,400})$`,
  'gmu',
);
const MOST_NEEDED = 10;

/** The tools that an answer says its task needs, of those that it does not have. */
export function toolsNeededIn(answer: string, limit: ToolLimit): string[] {
  const lacks = (name: string): boolean => !patternsOf(name).every((it) => permits(limit, it));
  return [...answer.matchAll(NEEDED)]
    .flatMap(([, names = '']) => names.split(/[,，、]/))
    .map((words) => /[a-z][\w:-]*/i.exec(words)?.[0] ?? '')
    .filter((name) => TOOL_NAME.test(name) && lacks(name))
    .slice(0, MOST_NEEDED);
}

/** Without the bridge the agent sees every tool, and must be told which would end its run. */
function keepTo(limit: ToolLimit): string {
  const allowed = [...limit.allow, ...limit.allowIfSandboxed].filter((it) => permits(limit, it));
  const exceptions = limit.deny.filter((it) => matchesAny(allowed, it));
  const but = exceptions.length > 0 ? ` Never call ${exceptions.join(', ')}.` : '';
  return `Of your tools, call only these: ${allowed.join(', ')}.${but} Any other call stops the run. If the task needs one, end your answer with a line "${TOOL_NEEDED}: <name>".`;
}

/** Holds each run in one of Belfry's own conversations to its task's tools. */
export function tools(parts: ToolParts): RunExtension {
  const needsBridge = (host: Host): boolean => expectsBridge(parts, host);
  const hidden = secretPlaces(parts);

  return {
    appliesTo: (task) => fits('tools', task.target),
    guard: (task, host) => ({ tools: toolLimitOf(task), hidden, needsBridge: needsBridge(host) }),
    brief: ({ task, host }) =>
      Promise.resolve(needsBridge(host) ? {} : { sections: [keepTo(toolLimitOf(task))] }),
    conclude({ run, task, answer }) {
      const needed = toolsNeededIn(answer ?? '', toolLimitOf(task));
      const refusedTools = [...new Set([...run.refusedTools, ...needed])];
      if (refusedTools.length === 0) return Promise.resolve({});
      // These two say more: of whose the answer is, and of work that goes on.
      const stands = run.attention === 'answered-the-user' || run.attention === 'background-job';
      return Promise.resolve({ refusedTools, attention: stands ? run.attention : 'tool-refused' });
    },
  };
}
