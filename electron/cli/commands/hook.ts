import type { Hook } from '../../../shared/commands/hooks';
import { eventsIn } from '../../../shared/hook-events';
import { deliveryOutcomes, hookWords } from '../../../shared/messages/hooks';
import { call } from '../connection';
import { say } from '../language';
import { command, option, repeatable, show } from '../program';
import { details } from '../table';
import { localTime } from '../views/time';

interface HookFlags {
  event?: string[];
  allEvents?: true;
  renew?: true;
  remove?: true;
}

export function addHookCommand(): void {
  command({
    usage: 'hook <id>',
    about: [
      'make or show the address and token that start a task',
      '生成或显示用于启动任务的地址和令牌',
    ],
    options: [
      repeatable(
        option(
          '--event <name>',
          "only this of GitHub's or Gitea's events; repeatable",
          '只接受 GitHub 或 Gitea 的这个事件；可重复',
        ),
      ),
      option('--all-events', 'take every event again', '恢复为接受所有事件').conflicts('event'),
      option('--renew', 'replace the token; the address stays', '更换令牌，地址不变'),
      option('--remove', 'end the hook', '移除钩子').conflicts(['event', 'allEvents', 'renew']),
    ],
    examples: ['hook ID', 'hook ID --event workflow_run.failure', 'hook ID --renew'],
  }).action(async (id: string, { event, allEvents, renew, remove }: HookFlags) => {
    if (remove) return show(await call('hooks.remove', { id }), () => say(hookWords.removed));
    const events = allEvents ? [] : event?.flatMap(eventsIn);
    await show(await call('hooks.make', { id, renew, events }), hookDetails);
  });
}

async function hookDetails(hook: Hook & { token: string | null }): Promise<string> {
  const last = hook.lastDelivery;
  const facts = await details([
    [say(hookWords.address), hook.url],
    [say(hookWords.token), hook.token ?? `${say(hookWords.shownOnce)} (--renew)`],
    [say(hookWords.events), hook.events.join(', ') || say(hookWords.allEvents)],
    [
      say(hookWords.lastDelivery),
      last &&
        [localTime(last.at), last.event, say(deliveryOutcomes[last.outcome])]
          .filter(Boolean)
          .join(', '),
    ],
  ]);
  return `${facts}\n\n${say(hookWords.usage)}\n${say(hook.whyUnsigned ?? hookWords.asSecret)}`;
}
