import { randomUUID } from 'node:crypto';
import type { RealHost } from '../rig/real-host';

/** Gives the least that any outside client does to make a read-only conversation with a title. */
export async function byHand(dsh: RealHost): Promise<() => Promise<string>> {
  const { workspace } = await dsh.rpc('workspace/create', { path: dsh.workspace });
  return async () => {
    const sessionId = randomUUID();
    await dsh.rpc('session/create', {
      workspaceId: workspace.workspaceId,
      sessionId,
      agentPreset: 'standard',
    });
    await dsh.rpc('session/rename', { sessionId, title: 'Floor' });
    await dsh.command(sessionId, '/permission read-only');
    return sessionId;
  };
}
