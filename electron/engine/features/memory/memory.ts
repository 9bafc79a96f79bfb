import * as z from 'zod';
import type { RunSummary } from '../../../../shared/run';
import { text, type Text } from '../../../../shared/text';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import type { EndContext, RunExtension } from '../../runs/extension';
import { standsFor } from '../../runs/ids';
import { CARRIED_CHARACTERS, carriedText } from '../carried-text';
import { resultOf } from '../result';
import { saysNoNews } from '../silence/no-news';
import { taskShelf, type TaskShelf } from '../task-shelf';

const RECORDS_SEARCHED = 20;

const introduction = (finishedAt: string): Text =>
  text(
    `This is the answer of this task's previous run, which ended at ${finishedAt}.`,
    `以下是本任务上一次运行的回答，该次运行结束于 ${finishedAt}。`,
  );

const lastAnswerSchema = z.object({ finishedAt: z.string(), answer: z.string() });
type LastAnswer = z.output<typeof lastAnswerSchema>;

function worthRemembering(run: RunSummary, answer: string | null): LastAnswer | undefined {
  // The answer to a reply is an aside, and not what the task found.
  if (run.trigger === 'reply') return undefined;
  if (run.state !== 'done' || run.silent || saysNoNews(answer ?? '')) return undefined;
  const result = resultOf(run, answer);
  if (!result?.trim()) return undefined;
  return {
    finishedAt: run.finishedAt ?? run.dueAt,
    answer: result.slice(0, CARRIED_CHARACTERS + 1),
  };
}

/** The latest answer of each task that said something. Failed and silent runs are passed over. */
export class LastAnswers {
  /** For when that answer lies behind more silent runs than are searched, or even kept. */
  readonly #shelf: TaskShelf<LastAnswer>;

  constructor(private readonly stores: Pick<Stores, 'ledger' | 'tasks' | 'settings'>) {
    this.#shelf = taskShelf(stores, 'last-answers', lastAnswerSchema);
  }

  note({ run, answer }: EndContext): void {
    const last = worthRemembering(run, answer);
    if (last) this.#shelf.put(run.taskId, last);
  }

  sections(ownId: string): string[] {
    const taskId = standsFor(ownId);
    const last = this.#inRecords(taskId) ?? this.#shelf.get(taskId);
    if (!last) return [];
    const language = currentLanguage(this.stores);
    return [carriedText(introduction(last.finishedAt), last.answer, language)];
  }

  #inRecords(taskId: string): LastAnswer | undefined {
    const { runs } = this.stores.ledger;
    for (const run of runs.page({ taskId, states: ['done'], limit: RECORDS_SEARCHED }).items) {
      const last = worthRemembering(run, runs.text(run.id).answer);
      if (last) return last;
    }
    return undefined;
  }
}

/** Gives a run the previous run's answer. */
export function memory(answers: LastAnswers): RunExtension {
  return {
    appliesTo: (task) => task.rememberLastAnswer,
    brief: ({ task }) => Promise.resolve({ sections: answers.sections(task.id) }),
    ended: (context) => answers.note(context),
  };
}
