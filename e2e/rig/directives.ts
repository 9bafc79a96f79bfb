export interface ToolCall {
  name: string;
  args: unknown;
}

/** One answer of the scripted model. With no field set it is the default answer. */
export interface ScriptedAnswer {
  text?: string;
  tool?: ToolCall;
  status?: number;
  delayMs?: number;
  streamMs?: number;
  stall?: boolean;
  /** The connection breaks once the text is out. */
  drop?: boolean;
  /** The answer ends at the output limit. */
  cutOff?: boolean;
  inputTokens?: number;
}

export interface Directive {
  name: string;
  value: string;
}

export function parseDirectives(prompt: string): Directive[] {
  const directives: Directive[] = [];
  const opening = /\[\[([a-z]+):?/g;
  for (let match = opening.exec(prompt); match; match = opening.exec(prompt)) {
    const start = opening.lastIndex;
    let end = prompt.indexOf(']]', start);
    // A tool's JSON may itself hold `]]`, as the prompt for a subagent does.
    while (end >= 0 && match[1] === 'tool' && !parseToolCall(prompt.slice(start, end))) {
      end = prompt.indexOf(']]', end + 1);
    }
    if (end < 0) continue;
    directives.push({ name: match[1]!, value: prompt.slice(start, end) });
    opening.lastIndex = end;
  }
  return directives;
}

/** The answer that a prompt asks for at a step of its turn, counted from 0. */
export function directedAnswer(prompt: string, step: number): ScriptedAnswer {
  const directives = parseDirectives(prompt);
  const value = (name: string) => directives.find((each) => each.name === name)?.value;
  const has = (name: string) => value(name) !== undefined;
  const number = (name: string) => (has(name) ? Number(value(name)) : undefined);

  const tools = directives
    .filter(({ name }) => name === 'tool')
    .map((directive) => parseToolCall(directive.value));
  const looping = { name: 'glob', args: { pattern: `step-${step}` } };
  const tool = tools[step] ?? (has('loop') ? (tools.at(-1) ?? looping) : undefined);
  const everyStep = { delayMs: number('delay'), inputTokens: number('tokens') };
  if (tool) return { ...everyStep, tool };

  const big = number('big');
  const filler = big === undefined ? undefined : ''.padEnd(big, 'All is well. ');
  return {
    ...everyStep,
    text: has('empty') ? '' : (value('say') ?? filler),
    status: number('status'),
    streamMs: number('stream'),
    stall: has('stall'),
    drop: has('drop'),
    cutOff: has('length'),
  };
}

function parseToolCall(value: string): ToolCall | undefined {
  const [, name = '', json] = /^(\S+)\s*(.*)$/s.exec(value) ?? [];
  try {
    return { name, args: JSON.parse(json || '{}') };
  } catch {
    return undefined;
  }
}
