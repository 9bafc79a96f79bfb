import { isProblem } from '../../../shared/run';
import { currentLanguage } from '../store/language';
import type { Services } from '../services';
import type { EndContext, RunExtension } from '../runs/extension';
import { promptWords } from './messages';

export const NOTHING_TO_REPORT = 'NOTHING_TO_REPORT';

/** Models dress a lone word in quotes, emphasis or a full stop. Any other word may be news. */
const ONLY_THE_SENTINEL = new RegExp(
  `^[\\s*_\`"'“「]*${NOTHING_TO_REPORT}[\\s*_\`"'”」.。]*$`,
  'i',
);

export function isSilent({ run, answer }: Pick<EndContext, 'run' | 'answer'>): boolean {
  const changedFiles = (run.review?.files ?? 0) > 0;
  if (run.state !== 'done' || isProblem(run) || changedFiles) return false;
  return ONLY_THE_SENTINEL.test(answer ?? '');
}

/** "Tell me only if there is something to report." */
export function silence(services: Services): RunExtension {
  return {
    appliesTo: (task) => task.onlyIfNews,
    brief: () =>
      Promise.resolve({
        sections: [promptWords.onlyIfNews(NOTHING_TO_REPORT)[currentLanguage(services)]],
      }),
    conclude: (context) =>
      Promise.resolve(isSilent(context) ? { silent: true, excerpt: null } : {}),
  };
}
