import { lstatSync, statSync, type Stats } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import { refusals } from '../../../../shared/messages/engine';
import type { Text } from '../../../../shared/text';
import { MINUTE, SECOND } from '../../../../shared/time';
import { ifPossible } from '../../store/if-possible';
import { lookAt } from '../../store/user-paths';
import type { Glob } from './glob';
import { watchWords } from './messages';

/** Paths are from the root, with `/`. */
export interface TreeListener {
  /** Every matching file is about to be told of, changed or not. */
  opening?(): void;
  /** Without stats, it has gone. */
  file(path: string, stats?: Stats): void;
  /** Every matching file has been told of. */
  ready(): void;
  troubled(trouble: Text | null): void;
}

const GONE_RETRY_MS = 5 * SECOND;

/** Watches until the signal aborts. After a fault, or if the root goes, it begins again. */
export async function watchTree(
  root: string,
  { glob, except, signal }: { glob: Glob; except?: string; signal: AbortSignal },
  listener: TreeListener,
): Promise<void> {
  const pause = (ms: number): Promise<unknown> => sleep(ms, null, { signal }).catch(() => null);
  while (!signal.aborted) {
    const real = (await lookAt(root)) === 'folder' && (await realpath(root).catch(() => null));
    if (!real) {
      listener.troubled(refusals.folderMissing(root));
      await pause(GONE_RETRY_MS);
      continue;
    }
    const excepted = except && (await realpath(except).catch(() => except));
    if (signal.aborted) return;
    const fault = await watchUntilFault(real, { glob, except: excepted, signal }, listener);
    if (!fault) continue;
    listener.troubled(watchWords.cannotWatch(fault.message));
    await pause(MINUTE);
  }
}

async function watchUntilFault(
  ...[root, { glob, except, signal }, listener]: Parameters<typeof watchTree>
): Promise<Error | null> {
  const inside = (path: string): string => relative(root, path).replaceAll(sep, '/');
  const isIgnored = (path: string, stats?: Stats): boolean => {
    const name = inside(path);
    if (name === '' || name.startsWith('../') || name === '..') return false;
    if (except && relative(except, path) === '') return true;
    if (!stats) return name.includes('/') && !glob.reaches(dirname(name));
    const target = stats.isSymbolicLink() ? ifPossible(() => statSync(path)) : stats;
    if (!target?.isDirectory()) return !target?.isFile() || !glob.matches(name);
    // A link could lead to the whole disk.
    const isLink = (): boolean => !!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return !glob.reaches(name) || (!glob.spells(name) && isLink());
  };

  const over = Promise.withResolvers<void>();
  const end = (): void => over.resolve();
  let [fault, isReady]: [Error | null, boolean] = [null, false];
  listener.opening?.();
  const options = { alwaysStat: true, atomic: false, ignorePermissionErrors: true };
  const watcher = watch(root, { ...options, ignored: isIgnored })
    .on('all', (event, path, stats) => {
      if (signal.aborted) return;
      if (event === 'unlinkDir' && inside(path) === '') end();
      else if (!event.endsWith('Dir') && glob.matches(inside(path)))
        listener.file(inside(path), event === 'unlink' ? undefined : stats);
    })
    .on('error', (error) => {
      fault = error as Error;
      // Out of watches, it can still read all that is there.
      if (isReady) end();
    })
    .on('ready', () => {
      isReady = true;
      if (signal.aborted) return;
      listener.ready();
      if (fault) end();
      else listener.troubled(null);
    });
  signal.addEventListener('abort', end);
  await over.promise;
  signal.removeEventListener('abort', end);
  await watcher.close();
  return fault;
}
