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

  /** The runs that started this one. A retry or a Continue has those of the run that it goes on from. */
  function leadersOf(run: RunSummary): RunSummary[] {
    const parents = [run.parentRunId, ...run.mergedRunIds].flatMap(
      (id) => (id === null ? undefined : runs.get(id)) ?? [],
    );
    return ['chain', 'test'].includes(run.trigger) ? parents : parents.flatMap(leadersOf);
  }

  /** A list for each step of the chain, the nearest first. */
  function reportsBefore(later: RunSummary[]): string[][] {
    const leaders = [...new Map(later.flatMap(leadersOf).map((run) => [run.id, run])).values()];
    if (leaders.length === 0) return [];
    return [
      leaders.map((run) => reportOf(run, runs.text(run.id).answer)),
      ...reportsBefore(leaders),
    ];
  }

  return ({ run }) => {
    const language = currentLanguage(parts);
    const inFile = (introduction: Text, words: string): string => {
      const file = files.write(run.id, carriedText(introduction, words, language, Infinity));
      return promptWords.wholeText(file, words.length)[language];
    };
    const reports = reportsBefore([run]);
    const sections: string[] = [];

    // An answer that was too long is merged with no other.
    const leaders = runs.text(run.id).input === null ? undefined : reports.shift()?.[0];
    if (leaders !== undefined) sections.push(promptWords.leader[language]);
    if (leaders && leaders.length > LIMITS.inputLength)
      sections.push(inFile(promptWords.leadersAnswer, leaders));

    const earlier = reports.flat().join('\n\n----------\n\n');
    if (earlier) sections.push(carriedText(promptWords.earlier, earlier, language));
    if (earlier.length > CARRIED_CHARACTERS) sections.push(inFile(promptWords.earlier, earlier));
    return Promise.resolve({ sections });
  };
}
