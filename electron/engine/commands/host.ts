import type { OutputOf } from '../../../shared/commands';
import type { hostCommands } from '../../../shared/commands/host';
import { Refusal } from '../../../shared/refusal';
import { text } from '../../../shared/text';
import { browserUrl, hasBridge } from '../dsh/bridge/folder';
import type { BridgeParts } from '../dsh/bridge/choice';
import { usersDshHome } from '../dsh/home';
import { setTools, toolsState, type ToolSources } from '../dsh/integrations/tools';
import type { HostLink } from '../dsh/link';
import type { DoctorParts } from './doctor/checkup';
import type { SelfTestParts } from './doctor/self-test';
import type { Handlers } from './handler';

type Parts = BridgeParts & ToolSources & DoctorParts & SelfTestParts & { link: HostLink };

const noSuchConversation = text('DSH has no such conversation.', 'DSH 中没有这个对话。');

export function hostHandlers(parts: Parts): Handlers<typeof hostCommands> {
  const { link } = parts;

  const integrations = (): OutputOf<'host.integrations'> => ({
    bridge: hasBridge(usersDshHome(parts)),
    tools: toolsState(parts) !== 'absent',
  });

  return {
    async 'host.catalog'() {
      const host = await link.require();
      const [{ workspaces }, presets, models] = await Promise.all([
        host.workspaces(),
        host.presets(),
        host.models(),
      ]);
      return { workspaces, presets, models };
    },
    'host.tools': async (input) => (await link.require()).askBridge('tools', input),
    async 'host.conversations'({ search = '', limit }) {
      const words = search.normalize('NFKC').toLowerCase().split(/\s+/);
      const all = await (await link.require()).conversations();
      return all
        .filter(({ id, title, workspacePath, archived }) => {
          const about = [id, title, workspacePath].join(' ').normalize('NFKC').toLowerCase();
          return !archived && words.every((word) => about.includes(word));
        })
        .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
        .slice(0, limit);
    },
    async 'host.conversation'({ id }) {
      const host = await link.require();
      const [facts, workspaces] = await Promise.all([host.conversation(id), host.workspaces()]);
      if (!facts) throw new Refusal('not-found', noSuchConversation, 'id');
      // No browser has logged in to a host whose token only Belfry has seen.
      const locked = link.status.startedByBelfry && link.cookie() !== null;
      return {
        id,
        title: facts.title,
        permission: facts.permission,
        model: facts.model,
        archived: workspaces.archivedConversationIds.includes(id),
        browserUrl: locked ? null : browserUrl(usersDshHome(parts), host.origin, id),
      };
    },
    async 'host.connect'({ address, forget }) {
      if (forget) await link.forget();
      await link.connect(address);
      return link.status;
    },
    async 'host.start'() {
      await link.start();
      return link.status;
    },
    'host.integrations': integrations,
    async 'host.setBridge'({ installed }) {
      await (await import('../dsh/bridge/choice')).chooseBridge(parts, installed);
      return integrations();
    },
    async 'host.setTools'({ installed }) {
      // The login shell may know of a DSH_HOME that the desktop does not.
      await (await import('../dsh/supervision/user-setup')).userSetup(parts);
      await setTools(parts, installed);
      return integrations();
    },
    doctor: async () => (await import('./doctor/checkup')).checkUp(parts),
    'doctor.selfTest': async () => (await import('./doctor/self-test')).selfTest(parts),
  };
}
