import { hasEndedTask, isProblem } from '../../../../shared/run';
import { tellsOnlyNews } from '../../../../shared/task';
import { text } from '../../../../shared/text';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import type { EndContext, RunExtension } from '../../runs/extension';
import { NOTHING_TO_REPORT, saysNoNews } from './no-news';

const INSTRUCTION = text(
  `If you find nothing worth reporting, make your final answer exactly ${NOTHING_TO_REPORT} and nothing else. Never answer so if something kept you from finding out.`,
  `如果没有值得报告的内容，最终回答请只写 ${NOTHING_TO_REPORT}，不要附加任何文字。如果因故未能查明情况，绝不要这样回答。`,
);

type Ended = Pick<EndContext, 'run' | 'answer'>;

/** It says that it found nothing, and has changed nothing in a worktree. */
export const hasNoNews = ({ run, answer }: Ended): boolean =>
  (run.review?.files ?? 0) === 0 && !hasEndedTask(run) && saysNoNews(answer ?? '');

export const isSilent = ({ run, answer }: Ended): boolean =>
  run.trigger !== 'reply' && run.state === 'done' && !isProblem(run) && hasNoNews({ run, answer });

/** "Tell me only if there is something to report." */
export function silence(stores: Pick<Stores, 'settings'>): RunExtension {
  return {
    appliesTo: tellsOnlyNews,
    brief: () => Promise.resolve({ sections: [INSTRUCTION[currentLanguage(stores)]] }),
    conclude: (context) =>
      Promise.resolve(isSilent(context) ? { silent: true, excerpt: null } : {}),
  };
}
