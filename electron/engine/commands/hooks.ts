import type { hookCommands } from '../../../shared/commands/hooks';
import type { TaskChanges } from '../tasks/changes';
import type { Hooks } from '../triggers/hook/hooks';
import type { Handlers } from './handler';

interface Parts {
  hooks: Pick<Hooks, 'keys'>;
  changes: Pick<TaskChanges, 'require' | 'changeable'>;
}

export function hookHandlers({ hooks: { keys }, changes }: Parts): Handlers<typeof hookCommands> {
  return {
    'hooks.get': ({ id }) => keys.view(changes.require(id).id),
    'hooks.make': ({ id, ...change }) => keys.make(changes.changeable(id).id, change),
    'hooks.remove'({ id }) {
      keys.remove(changes.require(id).id);
      return null;
    },
  };
}
