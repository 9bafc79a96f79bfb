import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import PQueue from 'p-queue';
import { refusals } from '../../../shared/messages/engine';
import { invalid } from '../../../shared/refusal';
import { SECOND } from '../../../shared/time';

// A path that the user chose may lie on a network drive that has gone. A call on it never returns,
// cannot be called off, and keeps its thread, of which Node has four for all files and look-ups.

export type Found = 'folder' | 'file' | 'nothing' | 'no-answer';

/** Long enough for a sleeping disk to spin up. */
const PATIENCE_MS = 5 * SECOND;
/** Looks take turns, so that a burst does not start a thread for each. */
const turns = new PQueue({ concurrency: 1, timeout: 100 });
const unanswered = new Map<string, Promise<Found>>();
const overdue = new Set<string>();
let poolInUse = false;

// Node would wait for those threads, and so never end. All that is stored has been closed by now.
process.on('exit', () => overdue.size > 0 && process.kill(process.pid, 'SIGKILL'));

/** What is at a path. While it stays silent, it is not asked again and nobody waits again. */
export function lookAt(path: string): Promise<Found> {
  const looking =
    unanswered.get(path) ??
    new Promise<Found>((resolve) => {
      const look = async (): Promise<void> => {
        const patience = setTimeout(resolve, PATIENCE_MS, 'no-answer').unref();
        const isFolder = await (poolInUse ? inOwnThread(path) : inPool(path)).catch(() => null);
        clearTimeout(patience);
        unanswered.delete(path);
        overdue.delete(path);
        resolve(isFolder === null ? 'nothing' : isFolder ? 'folder' : 'file');
      };
      turns.add(look).catch(() => overdue.add(path));
    });
  unanswered.set(path, looking);
  return looking;
}

/** Comes before any other call on a path that the user chose. */
export async function requireAnswer(
  path: string,
  field: string,
): Promise<Exclude<Found, 'no-answer'>> {
  const found = await lookAt(path);
  if (found === 'no-answer') throw invalid(field, refusals.noAnswer(path));
  return found;
}

async function inPool(path: string): Promise<boolean> {
  poolInUse = true;
  return (await stat(path).finally(() => (poolInUse = false))).isDirectory();
}

const STAT = `const { parentPort, workerData } = process.getBuiltinModule('worker_threads');
parentPort.postMessage(process.getBuiltinModule('fs').statSync(workerData).isDirectory());`;

async function inOwnThread(path: string): Promise<boolean> {
  const { Worker } = await import('node:worker_threads');
  const [isFolder] = (await once(
    new Worker(STAT, { eval: true, workerData: path }),
    'message',
  )) as [boolean];
  return isFolder;
}
