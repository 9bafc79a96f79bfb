import type { Difference } from '../../../shared/commands/files';

/** As a diff of a task file would show them. The sign on each line keeps a value from passing for more. */
export const differenceLines = (differences: Difference[]): string[] =>
  differences.flatMap(({ key, from, to }) => [...signed('-', key, from), ...signed('+', key, to)]);

const signed = (sign: string, key: string, value: string | null): string[] =>
  (value?.split('\n') ?? []).map(
    (line, index) => `  ${sign} ${index === 0 ? `${key}:` : ' '.repeat(key.length + 1)} ${line}`,
  );
