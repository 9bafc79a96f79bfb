import type { Step } from './step';

/** A record keeps how its run began and how it went on lately, and the ends of each text. */
export const STEP_LIMITS = { first: 100, latest: 400, wordsLength: 2000, toolLength: 600 } as const;

/** How many steps are missing before this one. */
export const gapBefore = ({ number }: Step, previous: number): number => number - previous - 1;
