// What the tests of tool limits share: one engine on one real DSH for each suite.
import { afterAll, beforeAll, vi } from 'vitest';
import type { RunSummary } from '../../shared/run';
import type { Release } from '../rig/dsh-releases';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { newConversation, runPrompt, tool } from './host-kit';

export const GOAL = tool('create_goal', { objective: 'Count', max_goal_rounds: 1 });
export const remind = (title: string) =>
  tool('schedule_create', { title, prompt: 'Again.', every_seconds: 3600 });
export const REMIND = remind('Again');
export const helper = (prompt: string, name = 'subagent') =>
  tool(name, { description: 'Helper', prompt });

export function useToolsKit({ release, bridge }: { release: Release; bridge: boolean }) {
  const kit = {
    model: null as unknown as ScriptedModel,
    dsh: null as unknown as RealHost,
    belfry: null as unknown as LocalEngine,
    host: () =>
      vi.waitFor(async () => {
        const host = await kit.belfry.engine.link.require();
        await host.presets();
        return host;
      }, 30_000),
    async installBridge() {
      await kit.belfry.call('host.setBridge', { installed: true });
      await vi.waitUntil(async () => (await kit.host()).askBridge('abilities', {}), 30_000);
    },
    requestsOf: ({ conversationId }: RunSummary) =>
      kit.model.requests.filter((request) => request.conversationId === conversationId),
    requestOf: (run: RunSummary) => kit.requestsOf(run)[0]!,
    /** The request of an ordinary turn, in a new conversation of the user's. */
    async usersTurn() {
      const host = await kit.host();
      await runPrompt(host, await newConversation(host, kit.dsh.workspace), 'Hello.');
      return kit.model.requests.at(-1)!;
    },
    /** Of the prompts in a run's conversation, as DSH's log has them. */
    async sourcesIn({ conversationId }: RunSummary) {
      const log = await kit.dsh.events(conversationId!);
      return log
        .filter(({ type }) => type === 'user/message')
        .map(({ data }) => (data as { source: { rpcId?: string } }).source)
        .filter(({ rpcId }) => rpcId);
    },
    writing() {
      const workspace = kit.dsh.makeFolder();
      const task = { permission: 'workspace-write', target: { kind: 'new', workspace } } as const;
      return { workspace, task };
    },
  };
  beforeAll(async () => {
    kit.model = await startScriptedModel();
    kit.dsh = await startRealHost({ model: kit.model, release });
    kit.belfry = await startLocalEngine(kit.dsh);
    if (bridge) await kit.installBridge();
    else await kit.belfry.call('host.setBridge', { installed: false });
  });
  afterAll(async () => {
    await kit.belfry.stop();
    await Promise.all([kit.dsh.stop(), kit.model.stop()]);
  });
  return kit;
}
