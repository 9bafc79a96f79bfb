import type { channelCommands } from '../../../shared/commands/channels';
import type { Task } from '../../../shared/task';
import type { Channels } from '../features/channels/channels';
import type { Stores } from '../store/stores';
import { revised } from '../tasks/revisions';
import type { Handlers } from './handler';

export function channelHandlers(
  parts: Pick<Stores, 'tasks'> & { channels: Channels },
): Handlers<typeof channelCommands> {
  const { tasks, channels } = parts;
  return {
    'channels.list': () => channels.list(),
    'channels.save': (input) => channels.save(input),
    'channels.remove'({ id }) {
      const channel = channels.require(id);
      const others = (task: Task): string[] => task.channels.filter((each) => each !== id);
      const users = tasks.all().filter((task) => task.channels.includes(id));
      tasks.put(users.map((task) => revised(task, { channels: others(task) }, Date.now())));
      channels.remove(channel);
      return null;
    },
    'channels.test': ({ id }) => channels.sendTest(channels.require(id)).then(() => null),
  };
}
