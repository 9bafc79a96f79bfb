import { expect, test } from 'vitest';
import { EVENTS_PER_TRIAL, eventTrials, faultsOf } from './events';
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

test(
  'killing the engine while events arrive leaves each in exactly one run',
  { timeout: 240_000 },
  async () => {
    const [trial] = await Array.fromAsync(eventTrials(1, 1));
    expect(trial!.events).toHaveLength(EVENTS_PER_TRIAL);
    expect(faultsOf(trial!)).toEqual([]);
  },
);
