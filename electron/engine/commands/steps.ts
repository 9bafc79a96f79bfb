import type { stepCommands } from '../../../shared/commands/steps';
import { isOpen } from '../../../shared/run';
import { askedDiff } from '../runs/file-diff';
import { idFor } from '../runs/ids';
import type { OpenRuns } from '../runs/open-runs';
import { addSteer, unheard } from '../runs/steer';
import type { Stores } from '../store/stores';
import { requireRun, wholeRun } from '../tasks/records';
import type { Handlers } from './handler';
import { LONGEST_WAIT_MS, news } from './news';

interface Parts extends Pick<Stores, 'ledger' | 'events'> {
  openRuns: Pick<OpenRuns, 'get'>;
}

export function stepHandlers(parts: Parts): Handlers<typeof stepCommands> {
  const { ledger, events, openRuns } = parts;
  return {
    async 'runs.steps'({ id, after, state }) {
      const run = requireRun(parts, id);
      if (isOpen(run) && run.state === state && ledger.steps.after(id, after).length === 0)
        await news(
          events,
          'changed',
          LONGEST_WAIT_MS,
          ({ runs }) => runs === 'many' || runs.some((changed) => changed.id === id),
        );
      const open = openRuns.get(id);
      return {
        items: ledger.steps.after(id, after),
        steering: open ? unheard(open.progress).map(({ words }) => words) : [],
        run: requireRun(parts, id),
      };
    },
    'runs.steer'({ id, text, requestId }) {
      const run = requireRun(parts, id);
      addSteer(openRuns.get(id), idFor(requestId), text);
      return wholeRun(parts, run);
    },
    'runs.diff'({ id, request }) {
      const watch = openRuns.get(requireRun(parts, id).id)?.watch;
      return watch ? askedDiff(watch, request) : null;
    },
  };
}
