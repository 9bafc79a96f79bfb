import type { Agent, Dsh } from './dsh';

/** The services that write for an agent. One that confines nothing has no `sandboxMode`. */
const WRITERS = ['shell', 'fs'] as const;

/** From DSH 0.2 on, the user can give the standard preset a shell or files of its own. */
export function onlySeemsReadOnly(dsh: Dsh, agent: Agent): boolean {
  if (dsh.get('sandboxPolicy')?.resolve({ session: agent.session }).mode !== 'read-only')
    return false;
  return WRITERS.some((name) => {
    const service = dsh.get('agentPresets')?.serviceFor?.(agent, name) ?? dsh.get(name);
    return service !== undefined && service.sandboxMode === undefined;
  });
}
