// An agent that writes where its check runs decides what that check does, through any file that it
// calls: a script, a test, git's settings. So the check gets the agent's rights and no more.
import { fits, type Task } from '../../../../shared/task';
import { expectsBridge } from '../../dsh/bridge/expected';
import { isAnnounced } from '../../dsh/bridge/folder';
import { usersDshHome } from '../../dsh/home';
import { onRefusal, type Host } from '../../dsh/host';
import { secretPlaces } from '../tools/secret-places';
import type { ToolParts } from '../tools/tools';

/** The words that go before the check's shell: none if it runs as the user, null if DSH gives none. */
export async function launcherFor(
  parts: ToolParts,
  { task, host }: { task: Task; host: Host },
  folders: { workspace: string; stateFolder: string },
): Promise<string[] | null> {
  // DSH's sandbox for Windows has no way to add the folder for the check's state.
  const canConfine = process.platform !== 'win32' && expectsBridge(parts, host);
  if (!task.check?.sandbox || !canConfine || !(await writesInWorkspace(task, host))) return [];
  const hidden = fits('tools', task.target) ? secretPlaces(parts) : undefined;
  const launcher = await host
    .askBridge('launcher', { ...folders, hidden })
    .catch(onRefusal('bridge-failed', () => null));
  // It is started as the user, so it must not come from a stranger who listens at the address.
  return isAnnounced(usersDshHome(parts), host.origin) ? launcher : null;
}

async function writesInWorkspace(task: Task, host: Host): Promise<boolean> {
  const { target, worktree } = task;
  const { permission } =
    target.kind === 'existing' ? ((await host.conversation(target.conversationId)) ?? {}) : task;
  return permission === 'workspace-write' && !worktree;
}
