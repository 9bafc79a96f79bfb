import type { Stats } from 'node:fs';
import { posix } from 'node:path';
import { folderPrefix, folderShelf } from './seen';
import type { Subject } from './watch';

/** Not the change time: systems move that when they only index or tag a file. */
export const stampOf = ({ size, mtimeMs }: Stats): string => `${size} ${mtimeMs}`;

/** The files that are accounted for. They are stored by folder, so a change rewrites only its own. */
export class KnownFiles {
  readonly #folders = new Map<string, Map<string, string>>();
  readonly #unsaved = new Set<string>();

  constructor(private readonly subject: Pick<Subject, 'parts' | 'taskId'>) {
    const prefix = folderPrefix(subject.taskId);
    for (const [key, files] of folderShelf(subject.parts.ledger).entries(prefix))
      this.#folders.set(key.slice(prefix.length), new Map(files));
  }

  get isSaved(): boolean {
    return this.#unsaved.size === 0;
  }

  paths(): string[] {
    return [...this.#folders].flatMap(([folder, files]) =>
      [...files.keys()].map((name) => posix.join(folder, name)),
    );
  }

  stampAt(path: string): string | undefined {
    return this.#folders.get(posix.dirname(path))?.get(posix.basename(path));
  }

  /** Without a stamp, the file is forgotten. */
  set(path: string, stamp: string | undefined): void {
    if (stamp === this.stampAt(path)) return;
    const folder = posix.dirname(path);
    const files = this.#folders.get(folder) ?? new Map<string, string>();
    if (stamp) files.set(posix.basename(path), stamp);
    else files.delete(posix.basename(path));
    if (files.size > 0) this.#folders.set(folder, files);
    else this.#folders.delete(folder);
    this.#unsaved.add(folder);
  }

  /** Joins the current transaction. These files become known only if that commits. */
  save(accounted: { path: string; stamp: string }[]): void {
    const { parts, taskId } = this.subject;
    const shelf = folderShelf(parts.ledger);
    const before = accounted.map(({ path }) => [path, this.stampAt(path)] as const);
    parts.ledger.afterRollback(() => before.forEach((entry) => this.set(...entry)));
    parts.ledger.afterCommit(() => this.#unsaved.clear());
    for (const { path, stamp } of accounted) this.set(path, stamp);
    for (const folder of this.#unsaved) {
      const files = this.#folders.get(folder);
      if (files) shelf.put(folderPrefix(taskId) + folder, [...files]);
      else shelf.delete(folderPrefix(taskId) + folder);
    }
  }
}
