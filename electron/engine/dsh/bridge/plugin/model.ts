import type { Agent, Dsh, Selection } from './dsh';

/** Sets one conversation's model, and not the default. False if this DSH has no way that is known. */
export async function selectModel(dsh: Dsh, agent: Agent, selection: Selection): Promise<boolean> {
  const controller = dsh.get('sessionController');
  if (agent.model?.select) await agent.model.select(selection);
  else if (controller?.agents?.selectForNextRequest)
    controller.agents.selectForNextRequest(agent, selection);
  // A release that has the controller may fail a turn whose request is changed.
  else if (controller) return false;
  else changeNextRequest(agent, selection);
  return true;
}

/**
 * One request is enough, as a conversation keeps the model of its last. The listeners are the
 * agent's own, so they outlive an update of the bridge.
 */
function changeNextRequest({ ctx }: Agent, selection: Selection): void {
  const { provider, model } = selection;
  const first = { prepend: true } as const;
  const stopNaming = ctx.on(
    'system-prompt/assemble',
    async (_assembly, _context, next) => {
      const assembled = await next();
      return { ...assembled, variables: { ...assembled.variables, provider, model } };
    },
    first,
  );
  const stopChanging = ctx.on(
    'agent/request',
    async (_request, next) => {
      const { reasoningEffort, ...request } = await next();
      stopNaming();
      stopChanging();
      return { ...request, ...selection };
    },
    first,
  );
}
