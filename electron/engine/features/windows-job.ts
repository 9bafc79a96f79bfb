// Windows has no process groups that can be killed. A job object holds a process with all that it
// starts, and ends them when its last handle closes, as it does however Belfry dies.
import koffi from 'koffi';

const EXTENDED_LIMITS = { kind: 9, bytes: 144, flagsAt: 16 };
const KILL_ON_JOB_CLOSE = 0x2000;
const SET_QUOTA_AND_TERMINATE = 0x0101;

const kernel = koffi.load('kernel32.dll');
const declare = (prototype: string) => kernel.func(prototype) as (...args: unknown[]) => number;
const createJob = declare('intptr_t CreateJobObjectW(void *, void *)');
const setLimits = declare('int SetInformationJobObject(intptr_t, int, void *, uint32_t)');
const openProcess = declare('intptr_t OpenProcess(uint32_t, int, uint32_t)');
const assign = declare('int AssignProcessToJobObject(intptr_t, intptr_t)');
const close = declare('int CloseHandle(intptr_t)');

/**
 * Holds a process and all that it starts from now on. Gives the function that ends them, or null
 * if Windows refused.
 */
export function holdInJob(pid: number): (() => void) | null {
  const limits = Buffer.alloc(EXTENDED_LIMITS.bytes);
  limits.writeUInt32LE(KILL_ON_JOB_CLOSE, EXTENDED_LIMITS.flagsAt);
  const job = createJob(null, null);
  const held = openProcess(SET_QUOTA_AND_TERMINATE, 0, pid);
  const isHeld = setLimits(job, EXTENDED_LIMITS.kind, limits, limits.length) && assign(job, held);
  close(held);
  if (isHeld) return () => void close(job);
  close(job);
  return null;
}
