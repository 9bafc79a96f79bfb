import { useRef, useState } from 'react';
import type { Problem } from '../../shared/refusal';
import { same } from '../../shared/same';
import { problemOf } from './bridge';
import { useLeaveGuard } from './navigation';

export interface Typed<Value> {
  value: Value;
  onChange: (value: Value) => void;
  /** Saves what was typed, and tells whether that went well. */
  commit: () => Promise<boolean>;
  problem: Problem | null;
}

/**
 * A value that has no Save button. It is saved at `commit`, and before its view or the window is
 * left. If it is refused it stays as it was typed, and leaving asks first.
 */
export function useTyped<Value>(
  stored: Value,
  save: (value: Value) => Promise<unknown>,
): Typed<Value> {
  const [typed, setTyped] = useState<{ value: Value } | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);
  // One click may change, commit and leave, all before the next drawing.
  const latest = useRef<{ value: Value; saving?: Promise<boolean> }>(null);

  const commit = async (): Promise<boolean> => {
    const entry = latest.current;
    if (!entry) return true;
    const store = async (): Promise<boolean> => {
      await save(entry.value);
      if (latest.current !== entry) return false;
      latest.current = null;
      setTyped(null);
      setProblem(null);
      return true;
    };
    entry.saving ??= store().catch((error: unknown) => {
      entry.saving = undefined;
      if (latest.current === entry) setProblem(problemOf(error));
      return false;
    });
    return entry.saving;
  };
  useLeaveGuard(typed !== null && !same(typed.value, stored), commit);

  return {
    value: typed ? typed.value : stored,
    onChange(value) {
      latest.current = { value };
      setTyped({ value });
      setProblem(null);
    },
    commit,
    problem,
  };
}
