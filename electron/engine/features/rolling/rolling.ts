import { realpath } from 'node:fs/promises';
import * as z from 'zod';
import { followsOn } from '../../../../shared/run';
import { workspaceOf, type Target, type Task } from '../../../../shared/task';
import { DAY } from '../../../../shared/time';
import { onRefusal, type Host } from '../../dsh/host';
import type { Stores } from '../../store/stores';
import type { RunContext, RunExtension } from '../../runs/extension';
import type { LastAnswers } from '../memory/memory';
import { wasContinued, type Sidebar } from '../sidebar/sidebar';
import { taskShelf } from '../task-shelf';

type RenewAfter = Extract<Target, { kind: 'rolling' }>['renewAfter'];

const currentSchema = z.object({
  conversationId: z.string(),
  runs: z.number(),
  /** When its first run was due. */
  since: z.number(),
  setup: z.string(),
});

export function isWornOut(
  used: { runs: number; ageMs: number; tokens: number },
  { runs = Infinity, days = Infinity, tokens = Infinity }: RenewAfter,
): boolean {
  return used.runs >= runs || used.ageMs >= days * DAY || used.tokens >= tokens;
}

/** What is fixed when a conversation is made, so that editing it calls for a new one. */
const setupOf = ({ target, preset, model }: Task): string =>
  JSON.stringify([workspaceOf(target), preset, model]);

/** Reuses one conversation until it is worn out, then starts the next with the last answer. */
export function rolling(
  stores: Pick<Stores, 'ledger' | 'tasks'>,
  answers: LastAnswers,
  sidebar: Pick<Sidebar, 'spare'>,
): RunExtension {
  const shelf = taskShelf(stores, 'rolling-conversations', currentSchema);

  /** Refused if DSH can no longer open the conversation. */
  async function canGoOn(
    { conversationId, runs, since, setup }: z.output<typeof currentSchema>,
    { run, task, host }: RunContext & { host: Host },
  ): Promise<boolean> {
    const facts = await host.conversation(conversationId);
    if (!facts || task.target.kind !== 'rolling') return false;
    // This run's prompt will cover the only trace of it.
    if (wasContinued(facts)) sidebar.spare(task.id, conversationId);
    const used = { runs, ageMs: Date.parse(run.dueAt) - since, tokens: facts.contextTokens };
    if (setup !== setupOf(task) || isWornOut(used, task.target.renewAfter)) return false;
    if ((await host.workspaces()).archivedConversationIds.includes(conversationId)) return false;
    await host.load(conversationId);

    // An agent, or the user, can move a conversation for good. Only the bridge can move it back.
    const folder = await realpath(task.target.workspace).catch(() => null);
    if (facts.folder === null || folder === null || facts.folder === folder) return true;
    return (await host.askBridge('changeFolder', { sessionId: conversationId, folder })) ?? false;
  }

  return {
    appliesTo: (task) => task.target.kind === 'rolling',
    decidesTarget: true,
    async brief(context) {
      const { task } = context;
      const current = shelf.get(task.id);
      const goesOn = current && (await canGoOn(current, context).catch(onRefusal('', () => false)));
      if (goesOn) return { conversationId: current.conversationId };
      return { sections: task.rememberLastAnswer ? [] : answers.sections(task.id) };
    },
    ended(context) {
      const { run, task } = context;
      const { conversationId } = run;
      answers.note(context);
      if (conversationId === null || run.deliveredAt === null || followsOn(run)) return;
      const current = shelf.get(task.id);
      shelf.put(
        task.id,
        current?.conversationId === conversationId
          ? { ...current, runs: current.runs + 1 }
          : { conversationId, runs: 1, since: Date.parse(run.dueAt), setup: setupOf(task) },
      );
    },
  };
}
