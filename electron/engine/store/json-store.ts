import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { LowSync, type SyncAdapter } from 'lowdb';
import * as z from 'zod';
import { storageMessages } from '../../../shared/messages/storage';
import { Refusal } from '../../../shared/refusal';
import { validate } from '../../../shared/validate';
import { setAside, writeDurably } from './durable-file';
import { encode, isUntouched, sealOf, type Seal } from './json-text';
import type { Tell } from './notices';

/** All of a file but its `checksum`. */
export interface Found {
  version: number;
  fields: Record<string, unknown>;
}

/** A file that was edited by hand, or written in another format than today's. */
export interface Unchecked {
  found: Found;
  /** What Belfry last saved, if its copy still says. */
  saved: Found | null;
  editedAt: number;
}

export interface JsonFormat<Data> {
  version: number;
  /** Any change to it has every file read anew, whatever its checksum. */
  schema: z.ZodType;
  empty: Data;
  /** Migrates and validates. A refusal means that the file is damaged. */
  read(file: Unchecked): Data;
  /** What to store, if not the data itself, and whether it would pass `read` unchanged. */
  write?(data: Data): { fields: object; valid: boolean };
}

const envelope = z.looseObject({ version: z.int().min(1) });

/** One JSON file in memory, which changes only once the change is on disk. */
export class JsonStore<Data extends object> {
  readonly #low: LowSync<Data>;

  constructor(path: string, format: JsonFormat<Data>, tell: Tell) {
    this.#low = new LowSync(new MirroredFile(path, format, tell), format.empty);
    this.#low.read();
  }

  get data(): Data {
    return this.#low.data;
  }

  save(data: Data): void {
    const before = this.#low.data;
    this.#low.data = data;
    try {
      this.#low.write();
    } catch (error) {
      this.#low.data = before;
      throw error;
    }
  }
}

/** A lowdb adapter that syncs to disk and keeps a second copy to recover from. */
class MirroredFile<Data extends object> implements SyncAdapter<Data> {
  readonly #copy: string;
  readonly #seal: Seal;
  /** How the file stood when Belfry last read or wrote it. */
  #stamp: string | null = null;

  constructor(
    private readonly path: string,
    private readonly format: JsonFormat<Data>,
    private readonly tell: Tell,
  ) {
    this.#copy = path.replace(/\.json$/, '.copy.json');
    this.#seal = sealOf(format.version, format.schema);
  }

  read(): Data | null {
    this.#stamp = stampOf(this.path);
    const content = contentOf(this.path);
    if (content && isUntouched(this.#seal, content))
      return this.#parse(this.path, content).fields as Data;

    const copy = this.#attempt(this.#copy, (found) => found);
    const main = this.#attempt(this.path, (found) => this.#check(this.path, found, copy.value));
    if (main.value) {
      this.write(main.value);
      return main.value;
    }
    const spare = this.#attempt(this.#copy, (found) => this.#check(this.#copy, found));
    if (spare.value) {
      const body = main.damage
        ? storageMessages.restored(this.path, main.damage, setAside(this.path))
        : storageMessages.restoredMissing(this.path);
      this.write(spare.value);
      this.tell(storageMessages.restoredTitle, body);
      return spare.value;
    }
    const damage = main.damage ?? spare.damage;
    if (damage) throw new Refusal('storage', storageMessages.beyondRepair(this.path, damage));
    return null;
  }

  write(data: Data): void {
    const { fields, valid } = this.format.write?.(data) ?? { fields: data, valid: true };
    const content = encode(valid ? this.#seal : { ...this.#seal, seed: 0 }, fields);
    if (stampOf(this.path) !== this.#stamp) this.#keepEdit();
    // The copy goes first, so that it is never older than the file.
    writeDurably([this.#copy, this.path], content);
    this.#stamp = stampOf(this.path);
  }

  /** Someone has written the file under a running engine, which is about to write over it. */
  #keepEdit(): void {
    const edited = contentOf(this.path);
    if (!edited || contentOf(this.#copy)?.equals(edited)) return;
    const kept = `${this.path}.edited-${Date.now()}`;
    writeDurably([kept], edited);
    this.#stamp = stampOf(this.path);
    this.tell(
      storageMessages.editNotUsedTitle,
      storageMessages.editedWhileRunning(this.path, kept),
    );
  }

  #check(path: string, found: Found, saved: Found | null = null): Data {
    const editedAt = Math.min(Math.round(statSync(path).mtimeMs), Date.now());
    return this.format.read({ found, saved, editedAt });
  }

  /** A missing file gives neither a value nor damage. */
  #attempt<Value>(path: string, use: (found: Found) => Value): { value?: Value; damage?: string } {
    const content = contentOf(path);
    if (content && !isUtf8(content)) return { damage: 'not UTF-8' };
    try {
      return content ? { value: use(this.#parse(path, content)) } : {};
    } catch (error) {
      if (error instanceof SyntaxError) return { damage: 'not JSON' };
      if (error instanceof Refusal && error.problem.code === 'invalid')
        return { damage: error.message };
      throw error;
    }
  }

  #parse(path: string, content: Buffer): Found {
    const json: unknown = JSON.parse(new TextDecoder().decode(content));
    const { version, checksum, ...fields } = validate(envelope, json);
    if (version > this.format.version)
      throw new Refusal('storage', storageMessages.newer(path, version));
    return { version, fields };
  }
}

function stampOf(path: string): string | null {
  const found = statSync(path, { throwIfNoEntry: false });
  return found ? `${found.size} ${found.mtimeMs}` : null;
}

const contentOf = (path: string): Buffer | null => (existsSync(path) ? readFileSync(path) : null);
