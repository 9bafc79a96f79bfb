import { expect, onTestFinished, test } from 'vitest';
import { startLocalEngine } from '../rig/local-engine';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';

test.each(['current', '0.1.0'] as const)(
  'a workspace that the user has deleted since it was listed is added again, on %s',
  async (release) => {
    const model = await startScriptedModel();
    const dsh = await startRealHost({ model, release });
    const { workspace } = await dsh.rpc('workspace/create', { path: dsh.workspace });
    const belfry = await startLocalEngine(dsh);
    onTestFinished(async () => {
      await belfry.stop();
      await Promise.all([dsh.stop(), model.stop()]);
    });
    const first = await belfry.run('Hello.');
    expect(first.state).toBe('done');

    await dsh.rpc('workspace/delete', { workspaceId: workspace.workspaceId });
    const second = await belfry.ended(await belfry.call('tasks.run', { id: first.taskId }));
    expect(second.state).toBe('done');
    expect((await dsh.workspaces()).items).toMatchObject([{ path: dsh.workspace }]);
  },
);
