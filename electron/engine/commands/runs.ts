import type { runCommands } from '../../../shared/commands/runs';
import { refusals } from '../../../shared/messages/engine';
import { noteMessages } from '../../../shared/messages/runs';
import { invalid, Refusal } from '../../../shared/refusal';
import { canContinue, canReply, isOpen, type Run, type RunSummary } from '../../../shared/run';
import { SECOND } from '../../../shared/time';
import { inSlices, type History } from '../tasks/history';
import { dispatched, markRead, requireRun, wholeRun } from '../tasks/records';
import { idFor } from '../runs/ids';
import { Sequels } from '../tasks/sequels';
import type { Worktrees } from '../features/worktree/feature';
import type { HostLink } from '../dsh/link';
import type { OpenRuns } from '../runs/open-runs';
import type { Runner } from '../runs/runner';
import type { Stores } from '../store/stores';
import type { Handlers } from './handler';
import { LONGEST_WAIT_MS, news } from './news';

/** Time to find a run's turn again, once DSH is back. */
const REATTACH_MS = 5 * SECOND;

interface Parts extends Pick<Stores, 'ledger' | 'tasks' | 'events'> {
  openRuns: Pick<OpenRuns, 'get' | 'ofTask' | 'start'>;
  runner: Pick<Runner, 'cancel'>;
  link: Pick<HostLink, 'require'>;
  history: Pick<History, 'prunedBefore'>;
  worktrees: Pick<Worktrees, 'checkContinuable'>;
}

export function runHandlers(parts: Parts): Handlers<typeof runCommands> {
  const { ledger, openRuns, runner, history, events, link, worktrees } = parts;
  const read = (id: string): Run => wholeRun(parts, requireRun(parts, id));
  const endedRun = (id: string): RunSummary => {
    const run = requireRun(parts, id);
    if (isOpen(run)) throw new Refusal('conflict', refusals.runOpen);
    return run;
  };
  const sequels = new Sequels(parts);
  const reply = (run: RunSummary, words: string, requestId?: string): Promise<Run> => {
    const twin = openRuns
      .ofTask(run.taskId)
      .map((open) => open.run)
      .filter(({ trigger, parentRunId }) => trigger === 'reply' && parentRunId === run.id)
      .find(({ id }) => ledger.runs.text(id).input === words);
    if (twin) return dispatched(parts, twin);
    if (run.review) worktrees.checkContinuable(run);
    if (run.conversationArchived) throw new Refusal('conflict', refusals.replyToArchived);
    if (!canReply(run)) throw new Refusal('conflict', refusals.cannotReply);
    const cause = { id: idFor(requestId), trigger: 'reply', input: words } as const;
    return dispatched(parts, sequels.followOn(run, cause));
  };

  return {
    'runs.browse': (query) => ({
      ...ledger.runs.page(query),
      prunedBefore: history.prunedBefore(query.taskId),
    }),
    'runs.list'(query) {
      const { items, next } = ledger.runs.page(query);
      return {
        items: items.map((run) => wholeRun(parts, run)),
        next,
        prunedBefore: history.prunedBefore(query.taskId),
      };
    },
    'runs.get': ({ id }) => read(id),
    async 'runs.wait'({ id, state }) {
      if (requireRun(parts, id).state === state)
        await news(events, 'run', LONGEST_WAIT_MS, (run) => run.id === id);
      return read(id);
    },
    async 'runs.cancel'({ id }) {
      const open = openRuns.get(id);
      if (open) await runner.cancel(open);
      else if (requireRun(parts, id).state !== 'cancelled')
        throw new Refusal('conflict', refusals.runEnded);
      return read(id);
    },
    'runs.retry'({ id, requestId }) {
      const run = endedRun(id);
      if (run.trigger === 'reply')
        return reply(endedRun(run.parentRunId ?? id), read(id).input ?? '', requestId);
      return dispatched(parts, sequels.retry(run));
    },
    async 'runs.continue'({ id }) {
      const run = endedRun(id);
      const continued = await sequels.continue(run, () => {
        if (run.review) worktrees.checkContinuable(run);
        if (!canContinue(run)) throw new Refusal('conflict', refusals.cannotContinue);
      });
      return dispatched(parts, continued);
    },
    'runs.reply': ({ id, text, requestId }) => reply(endedRun(id), text, requestId),
    'runs.snooze': ({ id, seconds }) =>
      dispatched(parts, sequels.snooze(endedRun(id), Date.now() + seconds * SECOND)),
    async 'runs.answer'({ id, request, answer }) {
      const open = openRuns.get(id);
      if (open?.sent && open.run.state === 'waiting') {
        const found = news(
          events,
          'run',
          REATTACH_MS,
          (run) => run.id === id && (run.requests.length > 0 || !isOpen(run)),
        );
        await Promise.all([link.require(), found]);
      }
      const { requests, conversationId, notes } = requireRun(parts, id);
      // Only requests of the run's own turn are ever listed, so no other can be answered.
      const asked = requests.find((pending) => pending.id === request);
      if (!asked || conversationId === null)
        throw new Refusal(
          'conflict',
          notes.includes('request-lost') ? noteMessages['request-lost'] : refusals.notPending,
        );
      if (answer.kind === (asked.kind === 'approval' ? 'reply' : 'approve'))
        throw invalid('answer', refusals.wrongAnswer);
      const host = await link.require();
      if (!(await host.answer(conversationId, request, answer)))
        throw new Refusal('conflict', refusals.notPending);
      return read(id);
    },
    async 'runs.markRead'({ ids, taskId, read: isRead }) {
      if (ids) markRead(parts, ids, isRead);
      else if (isRead) await inSlices((limit) => ledger.runs.markRead(taskId, limit));
      else throw invalid('ids', refusals.unreadNeedsIds);
      return null;
    },
  };
}
