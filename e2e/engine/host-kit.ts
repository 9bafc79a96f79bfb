// What the tests of the DSH adapters share.
import { randomUUID } from 'node:crypto';
import type { Follower, Host } from '../../electron/engine/dsh/host';

export const PRO = { provider: 'deepseek-official', model: 'deepseek-v4-pro', effort: 'low' };

export const tool = (name: string, args: object) => `[[tool:${name} ${JSON.stringify(args)}]]`;
export const bash = (command: string, more = {}) =>
  tool('bash', { command, description: 'Run it', ...more });
export const ESCALATE = { sandbox_permissions: 'workspace-write', justification: 'To save it' };

export async function newConversation(host: Host, folder: string) {
  const workspace = await host.addWorkspace(folder);
  const wanted = { id: randomUUID(), workspaceId: workspace.id, preset: 'standard' };
  const id = await host.createConversation(wanted);
  await host.rename(id, 'A test');
  await host.setPermission(id, 'read-only');
  return id;
}

/** A follower that waits only on `onChange`, so that a change which is not told fails the test. */
export async function track(
  host: Host,
  conversationId: string,
  requestId: string = randomUUID(),
  after: number | null = null,
) {
  let wake = () => {};
  let changes = 0;
  const follower = await host.follow({ conversationId, requestId, after }, () => {
    changes++;
    wake();
  });
  async function until(condition: (follower: Follower) => unknown) {
    while (!condition(follower)) await new Promise<void>((resolve) => (wake = resolve));
    return follower;
  }
  return {
    follower,
    requestId,
    until,
    changes: () => changes,
    send: (text: string, zone = 'Asia/Shanghai') =>
      host.prompt({ conversationId, requestId, text, zone }),
    ended: async () => (await until(({ trace }) => trace.end)).trace,
    asked: async () => (await until(({ requests }) => requests.length)).requests[0]!,
  };
}

/** Sends one prompt and gives its trace at the end of its turn. */
export async function runPrompt(host: Host, conversationId: string, text: string) {
  const run = await track(host, conversationId);
  await run.send(text);
  const trace = await run.ended();
  run.follower.close();
  return { trace, requestId: run.requestId, after: run.follower.position };
}
