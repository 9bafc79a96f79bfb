import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a program in this one's place: it gets the signals, and its exit code is ours. */
export async function runInForeground(
  program: string,
  args: string[],
  options: SpawnOptions,
): Promise<void> {
  const child = spawn(program, args, options);
  for (const signal of STOP_SIGNALS) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
}
