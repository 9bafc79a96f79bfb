export interface Row {
  what: string;
  value: number;
  /** Measured in the same run. */
  baseline?: number;
  unit: string;
  target?: string;
}

export function percentile(samples: number[], share: number) {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))]!;
}

export const median = (samples: number[]) => percentile(samples, 0.5);

export async function elapsed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Takes turns between the subjects, so that a change in the machine's load hits all alike. Every
 * other round goes backwards, since a host gets slower with use.
 */
export async function medians(rounds: number, ...subjects: (() => Promise<number>)[]) {
  const samples = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    const turns = [...subjects.entries()];
    for (const [index, subject] of round % 2 ? turns.reverse() : turns)
      samples[index]!.push(await subject());
  }
  return samples.map(median);
}

/** A row of times: Belfry's subject first, and then the baseline. */
export async function beside(
  what: string,
  rounds: number,
  subjects: (() => Promise<number>)[],
  target?: string,
): Promise<Row> {
  const [value, baseline] = await medians(rounds, ...subjects);
  return { what, value: value!, baseline, unit: 'ms', target };
}
