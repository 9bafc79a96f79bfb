import { dirname, parse } from 'node:path';
import { invalid } from '../../../../shared/refusal';
import type { Task } from '../../../../shared/task';
import { folded, meantBy, onlyOne, type Named } from '../naming';
import type { Links } from './links';
import { applyProblems } from './messages';
import type { TaskFile } from './task-file';

interface Candidate extends Named {
  /** Null for a task that has no file. */
  folder: string | null;
  isApplied: boolean;
}

/** Finds the task that `after X` means: in the file's folder, else in the source, else anywhere. */
export function leaderFinder(
  ids: Map<TaskFile, string>,
  links: Links,
  tasks: readonly Task[],
): (typed: string, file: TaskFile) => string {
  const byWord = new Map<string, Candidate[]>();
  const all = new Map<string, Candidate>();
  const offer = (candidate: Candidate, ...words: (string | null | undefined)[]): void => {
    all.set(candidate.id, candidate);
    for (const word of new Set(words.flatMap((each) => (each ? folded(each) : [])))) {
      byWord.set(word, byWord.get(word) ?? []);
      byWord.get(word)?.push(candidate);
    }
  };
  for (const [{ path, name, key, id: written }, id] of ids)
    offer(
      { id, name, folder: dirname(path), isApplied: true },
      name,
      key ?? parse(path).name,
      written,
    );
  for (const { id, name } of tasks.filter((task) => !all.has(task.id))) {
    const link = links.get(id);
    const folder = link ? dirname(link.file) : null;
    offer(
      { id, name, folder, isApplied: false },
      name,
      link && (link.key ?? parse(link.file).name),
    );
  }

  return (typed, file) => {
    if (all.has(typed)) return typed;
    const named = byWord.get(folded(typed)) ?? [];
    const nearest = [
      named.filter(({ folder }) => folder === dirname(file.path)),
      named.filter(({ isApplied }) => isApplied),
      named,
    ].find((found) => found.length > 0);
    const exact = nearest?.filter(({ name }) => name === typed);
    const leader = nearest
      ? onlyOne(typed, exact?.length ? exact : nearest, 'rule')
      : meantBy(typed, tasks, 'rule');
    if (!leader) throw invalid('rule', applyProblems.noLeader(typed));
    return leader.id;
  };
}
