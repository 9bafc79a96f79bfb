/** For a step on a file that may be gone or closed to Belfry, which can do without it. */
export function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
