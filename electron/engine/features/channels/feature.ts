import { Outbox } from './outbox';
import { isWorthSending } from './outcome';
import type { Services } from '../../services';
import type { RunExtension } from '../../runs/extension';

/** Sends a run's outcome to the task's channels. */
export function channels(services: Services): RunExtension {
  const outbox = new Outbox(services);
  return {
    appliesTo: (task) => task.channels.length > 0,
    ended({ run, task }) {
      const chosen = services.settings.current.channels.filter(({ id }) =>
        task.channels.includes(id),
      );
      if (isWorthSending(run)) outbox.add(run.id, chosen);
    },
    close: () => outbox.close(),
  };
}
