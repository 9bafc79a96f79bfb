// What a step is told of those before it.
import { LIMITS } from '../../../../shared/limits';
import { canContinue, type RunSummary } from '../../../../shared/run';
import type { Text } from '../../../../shared/text';
import { CARRIED_CHARACTERS, carriedText } from '../../features/carried-text';
import { resultOf } from '../../features/result';
import { RunFiles, type RunFileParts } from '../../features/run-files';
import { withoutToken } from '../../features/silence/no-news';
import type { RunExtension } from '../../runs/extension';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import { promptWords } from './messages';

export type EarlierStepParts = RunFileParts & Pick<Stores, 'settings'>;

/** A step's name, outcome and whole result. */
export function reportOf(run: RunSummary, answer: string | null): string {
  const outcome = [run.state, run.reason, run.attention].filter(Boolean).join(', ');
  const detail = run.detail && withoutToken(run.detail);
  return [`${run.taskName}\n${outcome}`, detail, resultOf(run, answer)]
    .filter(Boolean)
    .join('\n\n');
}

/** The step just before is in the run's input. This adds the others, and what was too long for it. */
export function earlierSteps(parts: EarlierStepParts): NonNullable<RunExtension['brief']> {
  const { runs } = parts.ledger;
  const isLatest = ({ id, taskId }: RunSummary): boolean =>
    runs.page({ taskId, limit: 1 }).items[0]?.id === id;
  const files = new RunFiles(parts, 'chain-answers', (run) => canContinue(run) && isLatest(run));

  /** The nearest first. A retry or a Continue has the steps of the run that it goes on from. */
  function* reportsBefore(run: RunSummary): Generator<string> {
    for (let at = run, parent; (parent = at.parentRunId && runs.get(at.parentRunId)); at = parent)
      if (at.trigger === 'chain' || at.trigger === 'test')
        yield reportOf(parent, runs.text(parent.id).answer);
  }

  return ({ run }) => {
    const language = currentLanguage(parts);
    const inFile = (introduction: Text, words: string): string => {
      const file = files.write(run.id, carriedText(introduction, words, language, Infinity));
      return promptWords.wholeText(file, words.length)[language];
    };
    const reports = [...reportsBefore(run)];
    const sections: string[] = [];

    const leaders = runs.text(run.id).input === null ? undefined : reports.shift();
    if (leaders !== undefined) sections.push(promptWords.leader[language]);
    if (leaders && leaders.length > LIMITS.inputLength)
      sections.push(inFile(promptWords.leadersAnswer, leaders));

    const earlier = reports.join('\n\n----------\n\n');
    if (earlier) sections.push(carriedText(promptWords.earlier, earlier, language));
    if (earlier.length > CARRIED_CHARACTERS) sections.push(inFile(promptWords.earlier, earlier));
    return Promise.resolve({ sections });
  };
}
