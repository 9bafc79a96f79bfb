// What tools leave behind, and can make again.
import { posix } from 'node:path';

/** No part of a change, even where the repository forgets to ignore them. */
// prettier-ignore
const ALWAYS = [
  'node_modules', '__pycache__', '.venv', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.tox',
  '.nyc_output', '.pnpm-store', '.DS_Store',
];

/** These could be somebody's work, so they count only where git ignores them. */
// prettier-ignore
const IF_IGNORED = [
  'venv', 'vendor', 'target', 'build', 'dist', 'bin', 'obj', 'coverage', 'htmlcov', 'test-results',
  '.coverage', '.cache', '.gradle', '.next', '.nuxt', '.svelte-kit', '.turbo', '.vite', '.yarn',
  '.parcel-cache', '.eslintcache', '.hypothesis', '.terraform', '.dart_tool',
];
const ENDINGS_IF_IGNORED = ['.pyc', '.o', '.class', '.log', '.tsbuildinfo', '.egg-info'];

/** Ignore patterns for a copy. A repository that tracks such a folder means to have it. */
export function byProductPatterns(files: string[]): string[] {
  const all = `/${files.join('/')}/`;
  return ALWAYS.filter((name) => !all.includes(`/${name}/`));
}

export const isByProduct = (ignoredPath: string): boolean =>
  ignoredPath
    .split('/')
    .some(
      (name) =>
        ALWAYS.includes(name) ||
        IF_IGNORED.includes(name) ||
        ENDINGS_IF_IGNORED.includes(posix.extname(name)),
    );
