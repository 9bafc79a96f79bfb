import { worktreeProblems } from '../messages/worktree';
import { saying } from '../validate';
import { written } from './written';

/** Git judges the rest. It would take a leading dash for an option. */
export const refName = written(250).refine(
  (name) => !/^-|[\s:\0]/.test(name),
  saying(worktreeProblems.notARef),
);

/** A file, a folder or a pattern. */
export const copiedPath = written(1000).refine(
  (path) => !/[\n\0]/.test(path),
  saying(worktreeProblems.notInside),
);
