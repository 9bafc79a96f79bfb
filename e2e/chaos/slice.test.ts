import { expect, test } from 'vitest';
import { judge } from './judge';
import { trials } from './trials';

test(
  'killing the engine, the host and both while runs are at work leaves a true account of each',
  { timeout: 240_000 },
  async () => {
    const victims = [];
    for await (const { victim, history } of trials(3, 1)) {
      const { faults, counts } = judge(history);
      expect(faults, `with ${victim} killed`).toEqual([]);
      expect(counts.subagents).toBeGreaterThan(0);
      expect(counts.jobs).toBeGreaterThan(0);
      victims.push(victim);
    }
    expect(victims).toEqual(['engine', 'host', 'both']);
  },
);
