import { expect, test } from 'vitest';
import { permits } from '../tool-limit';
import {
  KNOWN_TOOLS,
  toolLimitOf,
  toolNamesSchema,
  widensTools,
  withTool,
  type ToolChoice,
} from './tools';

const USUAL: ToolChoice = {
  tools: 'standard',
  allowTools: [],
  denyTools: [],
  permission: 'read-only',
};

test.each<[Partial<ToolChoice>, string, boolean]>([
  [{}, 'todo_write', true],
  [{}, 'a_tool_of_a_later_dsh', false],
  [{ tools: 'lean' }, 'edit', false],
  [{ tools: 'lean', permission: 'workspace-write' }, 'edit', true],
  [{ denyTools: ['bash'] }, 'pwsh', false],
  [{ denyTools: ['shell'] }, 'run_code', false],
  [{ allowTools: ['mcp:GitHub'] }, 'mcp__GitHub__search', true],
  [{ allowTools: ['mcp:git'] }, 'mcp__github__search', false],
  [{ allowTools: ['mcp'], denyTools: ['mcp:mail'] }, 'mcp__mail__send', false],
])('with %j, %s is allowed: %s', (choice, name, allowed) => {
  expect(permits(toolLimitOf({ ...USUAL, ...choice }), name)).toBe(allowed);
});

test('names that are typed as one are read as several', () => {
  expect(toolNamesSchema.parse([' web, shell', 'web，goals'])).toEqual(['web', 'shell', 'goals']);
});

test('an edit widens the tools if it lifts a denial, and not if it adds one', () => {
  const noWeb = { ...USUAL, denyTools: ['web'] };
  expect([widensTools(noWeb, USUAL), widensTools(USUAL, noWeb)]).toEqual([true, false]);
});

test.each<Partial<ToolChoice>>([
  {},
  { tools: 'lean' },
  { allowTools: ['goals'], denyTools: ['web', 'shell'] },
])('from %j, each switch in the editor takes effect', (start) => {
  const choice = { ...USUAL, ...start };
  for (const name of KNOWN_TOOLS) {
    const wanted = !permits(toolLimitOf(choice), name);
    const after = { ...choice, ...withTool(choice, name, wanted, KNOWN_TOOLS) };
    expect(permits(toolLimitOf(after), name), name).toBe(wanted);
  }
});
