import type { OutputOf } from '../contract';
import type { Services } from './dsh';

/** From 0.1.5 on, DSH registers this one for each conversation, and its companions for the preset. */
const SUBAGENT = { name: 'subagent', description: 'Hands a piece of work to a new agent.' };

/** A preset's tools, without starting an agent. Null if this DSH has no way that is known. */
export async function listTools(
  tools: Services['tools'],
  presets: Services['agentPresets'],
  preset: string,
): Promise<OutputOf<'tools'> | null> {
  const list = (scope: unknown): OutputOf<'tools'> => {
    const found = tools.schemas(scope).map(({ name, description = '' }) => ({ name, description }));
    const has = (wanted: string): boolean => found.some(({ name }) => name === wanted);
    return has('subagent_fork') && !has(SUBAGENT.name) ? [...found, SUBAGENT] : found;
  };
  if (presets.standingKeyFor) return list(await presets.standingKeyFor(preset));
  const scope = await presets.acquireScope?.(preset);
  try {
    return scope ? list(scope.key) : null;
  } finally {
    await scope?.[Symbol.asyncDispose]();
  }
}
