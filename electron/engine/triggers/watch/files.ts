import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../../../shared/limits';
import { SECOND } from '../../../../shared/time';
import { currentLanguage } from '../../store/language';
import { lookAt } from '../../store/user-paths';
import { authorsOf, type Author, type Change } from './authorship';
import { compileGlob } from './glob';
import { weighHabits } from './habits';
import { KnownFiles, stampOf } from './known-files';
import { Looker } from './looker';
import { inputWords } from './messages';
import { deservesRun, forgetSeen, readSeen, storeSeen } from './seen';
import { watchTree } from './tree-watch';
import type { Subject, Watch } from './watch';

/** Writing has stopped when a file has stayed the same for this long. */
const QUIET_MS = 3 * SECOND;
/** Files wait for each other, to share a run, but not for a log that never rests. */
const PATIENCE_MS = 15 * SECOND;
/** Of a run's input. The files that do not fit get the next run. */
const ROOM_FOR_NAMES = 0.9 * LIMITS.inputLength;
const ROOM_FOR_OWN_NAMES = 0.09 * LIMITS.inputLength;

interface Pending extends Change {
  stamp: string;
  /** By the clock that nobody sets. */
  seenAt: number;
}

/** Starts a task when files that match its glob have been added or changed. */
export class FileWatch implements Watch {
  readonly #looker: Looker;
  readonly #pending = new Map<string, Pending>();
  #known!: KnownFiles;
  /** While the whole tree is being read: the known files that have not turned up. */
  #missing: Set<string> | null = new Set();
  /** While it takes stock for the first time: files that are older than this start nothing. */
  #countsFrom = -Infinity;

  constructor(
    private readonly subject: Subject,
    private readonly since: number,
  ) {
    const { parts, workspace, pattern, signal } = subject;
    this.#looker = new Looker(subject, () => this.#settle());
    watchTree(
      workspace,
      { glob: compileGlob(pattern), except: parts.home, signal },
      {
        opening: () => this.#opening(),
        file: (path, stats) => this.#note(path, stats),
        ready: () => this.#ready(),
        troubled: (trouble) => subject.troubled(trouble),
      },
    ).catch((error: unknown) => parts.log.error('watching files', error));
  }

  look(): void {
    if (this.#pending.size > 0) this.#looker.within(0);
  }

  #opening(): void {
    const isFirst = !readSeen(this.subject);
    if (isFirst) forgetSeen(this.subject.parts.ledger, this.subject.taskId);
    this.#countsFrom = isFirst ? this.since : -Infinity;
    this.#known = new KnownFiles(this.subject);
    this.#missing = new Set(this.#known.paths());
    this.#pending.clear();
  }

  #ready(): void {
    for (const path of this.#missing ?? []) this.#known.set(path, undefined);
    this.#missing = null;
    this.#countsFrom = -Infinity;
    this.#looker.within(0);
  }

  #note(path: string, stats: Stats | undefined): void {
    this.#missing?.delete(path);
    const stamp = stats && stampOf(stats);
    if (stamp && stamp === this.#pending.get(path)?.stamp) return;
    this.#pending.delete(path);
    const known = this.#known.stampAt(path);
    if (!stats || !stamp || stats.ctimeMs < this.#countsFrom) this.#known.set(path, stamp);
    else if (stamp !== known) {
      const seenAt = performance.now();
      this.#pending.set(path, { path, stamp, at: stats.ctimeMs, isNew: !known, seenAt });
    }
    if (!this.#missing) this.#looker.within(QUIET_MS);
  }

  async #settle(): Promise<void> {
    const { workspace, footprints, taskId, signal, parts } = this.subject;
    // A drive that has gone takes its files with it, and they are not new when it is back.
    if (this.#missing || (await lookAt(workspace)) !== 'folder') return;
    // The watcher's news may be late, so the disk has the last word.
    for (const { path } of this.#rested())
      this.#note(path, await stat(join(workspace, path)).catch(() => undefined));
    if (signal.aborted || this.#missing) return;

    const unclearSince = footprints.unclearSince(taskId);
    const due = fitting(
      this.#rested().filter(({ at }) => at < unclearSince),
      ROOM_FOR_NAMES,
    );
    const isFirst = !readSeen(this.subject);
    if (due.length > 0 || isFirst || !this.#known.isSaved) {
      parts.ledger.transaction(() => {
        this.#known.save(due);
        this.#account(due);
      });
    }
    for (const { path } of due) this.#pending.delete(path);
    if (this.#pending.size > 0) this.#looker.within(SECOND);
  }

  #rested(): Pending[] {
    const now = performance.now();
    const rested = [...this.#pending.values()].filter(({ seenAt }) => now - seenAt >= QUIET_MS);
    const isOverdue = rested.some(({ seenAt }) => now - seenAt >= PATIENCE_MS);
    return isOverdue || rested.length === this.#pending.size ? rested : [];
  }

  #account(due: Pending[]): void {
    const { subject } = this;
    const seen = readSeen(subject);
    const found = authorsOf(due, subject.footprints.acts(subject.taskId));
    const { authors, habits } = weighHabits(found, seen?.habits ?? []);
    const by = (...wanted: Author[]): Pending[] =>
      due.filter((file) => wanted.includes(authors.get(file) ?? 'user'));
    const news = by('user', 'anyone');
    const starts = news.length > 0 && deservesRun(subject, by('user').length === 0);
    const held = [...by('probably-run'), ...(starts ? [] : news)].map(({ path }) => path);
    const earlier = seen?.probablyOwn ?? [];
    const own = [...new Set([...held, ...earlier])].map((path) => ({ path }));
    const probablyOwn = fitting(own, ROOM_FOR_OWN_NAMES).map(({ path }) => path);
    storeSeen(subject, { habits, probablyOwn: starts ? [] : probablyOwn });
    if (starts)
      subject.start(this.#inputOf(news, probablyOwn), Math.min(...news.map(({ at }) => at)));
  }

  #inputOf(news: Pending[], probablyOwn: string[]): string {
    const language = currentLanguage(this.subject.parts);
    const lines = news
      .toSorted((a, b) => (a.path < b.path ? -1 : 1))
      .map(
        ({ path, isNew }) => `${inputWords[isNew ? 'added' : 'changed'][language]} ${shown(path)}`,
      );
    const others = probablyOwn.length > 0 ? ['', inputWords.probablyOwn[language]] : [];
    return [inputWords.files[language], ...lines, ...others, ...probablyOwn.map(shown)].join('\n');
  }
}

/** A name with a line break must not read as two. */
const shown = (path: string): string => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path);

function fitting<File extends { path: string }>(files: File[], room: number): File[] {
  let used = 0;
  return files.filter(({ path }) => (used += `changed ${shown(path)}\n`.length) <= room);
}
