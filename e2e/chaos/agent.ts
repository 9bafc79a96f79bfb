/** The agent that the scripted model plays, and the model's own record of what it was asked. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest, ScriptedAnswer } from '../rig/scripted-model';

/** A `runaway` starts a job and a subagent that never end, so a token limit has to stop it. */
export type Plot = 'plain' | 'subagent' | 'fork' | 'goal' | 'job' | 'runaway';

export interface Exchange {
  /** The occurrence that it was for. */
  id: string;
  conversationId: string | null;
  askedAt: number;
  /** It asked for the very first step on the instruction. */
  opens: boolean;
  /** What the model reported, or null if it has not answered. No two answers report the same. */
  tokens: number | null;
}

export const ANSWER_MS = 300;
export const RUNAWAY_LIMIT = 10_000;
const LEAST_INPUT_TOKENS = 1000;
const OUTPUT_TOKENS = 20;

export const instructionOf = (id: string, plot: Plot): string => `Occurrence ${id}: ${plot}.`;
export const resultOf = (id: string): string => `The result of ${id}.`;
const BRIEF = /(Occurrence|Helper for) (\S+): (\w+)\./;
const HELPED = 'The helper has finished.';

export function createAgent() {
  const exchanges: Exchange[] = [];
  let answers = 0;

  async function answer(request: ModelRequest): Promise<ScriptedAnswer> {
    const { conversationId, at: askedAt, messages } = request;
    // A fork sees its parent's instruction before its own brief.
    const brief = messages.findLast((it) => it.role === 'user' && BRIEF.test(it.content ?? ''));
    const [, who, id = '', plot] = BRIEF.exec(brief?.content ?? '') ?? [];
    // Told to carry on, the agent begins afresh, as all that it had started died with the host.
    const prompt = messages.findLast(({ content }) => content?.startsWith('[Scheduled task'));
    const since = messages.slice(messages.indexOf(prompt!) + 1);
    const step = since.filter(({ role }) => role === 'assistant').length;
    const opens = who === 'Occurrence' && prompt === brief && step === 0;
    const exchange: Exchange = { id, conversationId, askedAt, opens, tokens: null };
    exchanges.push(exchange);

    await sleep(ANSWER_MS);
    const inputTokens = LEAST_INPUT_TOKENS + answers++;
    exchange.tokens = inputTokens + OUTPUT_TOKENS;
    const heard = since.flatMap(({ role, content }) =>
      role === 'assistant' ? [] : (content ?? ''),
    );
    const move =
      who === 'Occurrence' ? lead(id, plot as Plot, step, heard) : help(plot as Plot, request.step);
    return { ...move, inputTokens };
  }
  return { answer, exchanges };
}

const call = (name: string, args: object = {}): ScriptedAnswer => ({ tool: { name, args } });
const startJob = (command: string) =>
  call('bash', { command, description: 'Wait', run_in_background: true });

function help(plot: Plot, step: number): ScriptedAnswer {
  return plot === 'runaway' || step === 0
    ? call('glob', { pattern: `*.${step}` })
    : { text: HELPED };
}

/** Each plot ends a turn with no result, so that to stop following there gives a wrong answer. */
function lead(id: string, plot: Plot, step: number, heard: string[]): ScriptedAnswer {
  const times = (words: RegExp | string) => heard.filter((text) => text.match(words)).length;
  const delegate = (tool: string) =>
    call(tool, { description: 'Help', prompt: `Helper for ${id}: ${plot}.` });
  const waiting = { text: 'It is under way.' };
  const result = { text: resultOf(id) };
  switch (plot) {
    case 'plain':
      return result;
    case 'subagent':
      if (step === 0) return delegate('subagent');
      return times(HELPED) > 0 ? result : waiting;
    case 'fork':
      // A fork inherits completed turns, so it is made only once a subagent has reported.
      if (step === 0) return delegate('subagent');
      if (times(HELPED) > 1) return result;
      return times(HELPED) === 1 && times(/^started /) === 1 ? delegate('subagent_fork') : waiting;
    case 'job':
      if (step === 0) return startJob('sleep 1');
      return times(/^background job \S+ /) > 0 ? result : waiting;
    case 'runaway':
      return [startJob('sleep 600'), delegate('subagent')][step] ?? waiting;
    case 'goal': {
      if (step === 0) return call('create_goal', { objective: 'Take two rounds' });
      // A goal from before a crash is in the way of a new one, and drives no rounds.
      const created = heard.find((text) => text.startsWith('{"goal":{'));
      if (!created || times('"phase":"complete"') > 0) return result;
      if (times('<goal_round>') < 2) return waiting;
      const { id: goal_id, revision } = JSON.parse(created).goal;
      return call('update_goal', { goal_id, revision, action: 'complete' });
    }
  }
}
