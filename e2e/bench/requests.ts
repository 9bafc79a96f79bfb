/** The tools and system prompt in a run's request, beside a turn of DSH's own scheduler. */
import { randomUUID } from 'node:crypto';
import { createCli } from '../rig/cli';
import { agentTask } from '../rig/drafts';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import type { Row } from './measure';

export async function benchRequests(): Promise<Row[]> {
  const model = await startScriptedModel();
  const dsh = await startRealHost({ model });
  const cli = createCli({ host: dsh });
  try {
    const belfry = await cli.serve();
    const prefixOf = async (prompt: string, tools: 'standard' | 'lean') => {
      await belfry.call('tasks.test', { ...agentTask('Bench', prompt, dsh.workspace), tools });
      return (await model.waitForRequest(prompt)).prefix;
    };
    const standard = await prefixOf('First run.', 'standard');
    const repeated = await prefixOf('Second run.', 'standard');
    const lean = await prefixOf('Lean run.', 'lean');

    const sessionId = randomUUID();
    const { workspace } = await dsh.rpc('workspace/create', { path: dsh.workspace });
    await dsh.rpc('session/create', {
      workspaceId: workspace.workspaceId,
      sessionId,
      agentPreset: 'standard',
    });
    const reminder = '[[tool:schedule_create {"title":"Peer","prompt":"Peer.","after_seconds":1}]]';
    await dsh.type(sessionId, reminder);
    const peer = await model.waitForRequest(
      ({ prompt }) => prompt.includes('Peer.') && !prompt.includes(reminder),
    );

    const row = (what: string, prefix: string, target: string): Row => ({
      what,
      value: Buffer.byteLength(prefix),
      baseline: Buffer.byteLength(peer.prefix),
      unit: 'bytes',
      target,
    });
    return [
      row("Tools and system prompt, beside DSH's own scheduler", standard, '0.75×'),
      row('The same, with lean tools', lean, '0.5×'),
      {
        what: 'Different prefixes in two runs',
        value: new Set([standard, repeated]).size,
        unit: '',
        target: '1',
      },
    ];
  } finally {
    await cli.close();
    await Promise.all([dsh.stop(), model.stop()]);
  }
}
