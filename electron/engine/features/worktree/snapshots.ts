import { mkdir, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { filesAmong, foldersAmong, removeFile } from './files';
import {
  fromLine,
  fromLines,
  fromList,
  NO_FILE,
  toLines,
  toList,
  type Git,
  type GitCall,
} from './git';
import { isAmong, snapshotsFolder } from './worktree';

const WITHOUT_USER_SETTINGS = {
  GIT_CONFIG_GLOBAL: NO_FILE,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_ATTR_NOSYSTEM: '1',
};

/** Outranks every .gitattributes: bytes are taken as they are, and no text is hidden as binary. */
const RAW_BYTES = '* -text -filter -ident !eol !working-tree-encoding !diff\n';

/** One core is left for reading the checkout meanwhile. */
const WRITERS = Math.max(1, availableParallelism() - 1);
const SETTINGS = ['-c', 'core.quotePath=false', '-c', `checkout.workers=${WRITERS}`];

export interface SnapshotOrigin {
  /** Those of the source and its submodules, which are borrowed. */
  objectFolders: string[];
  objectFormat: string;
}

export interface TreeEntry {
  mode: string;
  id: string;
}
export const SUBMODULE_MODE = '160000';

export interface TreeChange {
  path: string;
  /** The same, unless it was renamed. */
  oldPath: string;
  before: TreeEntry | null;
  after: TreeEntry | null;
}

/**
 * Belfry's own repository for one worktree, which records folders byte for byte as git trees.
 * It lies outside the agent's reach. Git never touches files through the agent's repository, whose
 * settings can name programs that git would then run outside the sandbox.
 * It has one index, so use it for one thing at a time.
 */
export class Snapshots {
  readonly folder: string;

  constructor(
    private readonly git: Git,
    private readonly worktreePath: string,
    private readonly index = 'index',
  ) {
    this.folder = snapshotsFolder(worktreePath);
  }

  async create(origin: SnapshotOrigin): Promise<void> {
    await mkdir(join(this.folder, 'info'), { recursive: true });
    await this.git(['init', '--bare', '--template=', `--object-format=${origin.objectFormat}`], {
      cwd: this.folder,
      env: WITHOUT_USER_SETTINGS,
    });
    await writeFile(join(this.folder, 'objects/info/alternates'), toLines(origin.objectFolders));
    await writeFile(join(this.folder, 'info/attributes'), RAW_BYTES);
  }

  /** The same repository with an index of that name, for work side by side. */
  withIndex(name: string): Snapshots {
    return new Snapshots(this.git, this.worktreePath, name);
  }

  /** Runs git on the files of `root`. */
  run(root: string, args: string[], call: Omit<GitCall, 'cwd'> = {}): Promise<string> {
    const place = {
      GIT_DIR: this.folder,
      GIT_WORK_TREE: root,
      GIT_INDEX_FILE: this.indexFile,
    };
    return this.git([...SETTINGS, ...args], {
      ...call,
      cwd: root,
      env: { ...WITHOUT_USER_SETTINGS, ...place, ...call.env },
    });
  }

  /** Runs git on objects alone, and gives its answer without the last line break. */
  async ask(args: string[], call?: Omit<GitCall, 'cwd'>): Promise<string> {
    return fromLine(await this.run(this.folder, args, call));
  }

  get indexFile(): string {
    return join(this.folder, this.index);
  }

  /** The tree of what `root` now holds: the paths of `known` and `more`, and new files not ignored. */
  async takeAll(
    root: string,
    known: string,
    except: string[],
    more: string[] = [],
  ): Promise<string> {
    await this.#load(known);
    const found = await this.run(root, ['ls-files', '-z', '--others', '--exclude-standard']);
    const added = [...fromList(found), ...more].filter((path) => !isAmong(path, except));
    const staged = parseEntries(await this.run(root, ['ls-files', '-z', '--stage']));
    const paths = [...staged.keys()];
    const submodules = paths.filter((path) => staged.get(path)?.mode === SUBMODULE_MODE);
    // Not `git add`, which would start git inside a submodule, under the agent's settings.
    return this.#take(root, [...paths, ...added], await foldersAmong(root, submodules));
  }

  /** The tree `known`, but with whatever `root` now holds at `paths`. */
  async takeOnly(root: string, known: string, paths: string[]): Promise<string> {
    await this.#load(known);
    return this.#take(root, paths);
  }

  /** What the tree itself holds, even if another stands in for it. */
  async entries(tree: string): Promise<Map<string, TreeEntry>> {
    return parseEntries(await this.ask(['--no-replace-objects', 'ls-tree', '-r', '-z', tree]));
  }

  /** The tree with these entries set, or removed where they are null. */
  async edit(tree: string, edits: Map<string, TreeEntry | null>): Promise<string> {
    if (edits.size === 0) return tree;
    const none = `0 ${'0'.repeat(tree.length)}`;
    const lines = [...edits]
      .toSorted(([, a], [, b]) => Number(a !== null) - Number(b !== null))
      .map(([path, entry]) => `${entry ? `${entry.mode} ${entry.id}` : none}\t${path}`);
    await this.#load(tree);
    await this.ask(['update-index', '-z', '--index-info'], { input: toList(lines) });
    return this.ask(['write-tree']);
  }

  /** What `root` holds beside the paths of `tree`. A whole folder is one name, which ends in a slash. */
  async ignored(
    root: string,
    tree: string,
    options = ['--directory', '--no-empty-directory'],
  ): Promise<string[]> {
    await this.#load(tree);
    return fromList(await this.run(root, ['ls-files', '-z', '--others', ...options]));
  }

  /** Writes the files of `tree`, or only `paths`, into `root`. It follows no link that is there. */
  async write(tree: string, root: string, paths?: string[]): Promise<void> {
    await mkdir(root, { recursive: true });
    await this.#load(tree);
    const which = paths ? ['-z', '--stdin'] : ['--all'];
    await this.run(root, ['checkout-index', ...(paths ? ['--force'] : []), ...which], {
      input: paths && toList(paths),
    });
  }

  /** Takes the files of `root` from the tree `from` to the tree `to`. */
  async advance(root: string, from: string, to: string): Promise<void> {
    const changes = await this.changes(from, to);
    const gone = changes.filter(({ after }) => !after).map(({ path }) => path);
    for (const file of await filesAmong(root, gone)) await removeFile(root, file);
    const written = changes.filter(({ after }) => after).map(({ path }) => path);
    if (written.length > 0) await this.write(to, root, written);
  }

  /** `options` are those of `git diff-tree`. */
  async changes(from: string, to: string, ...options: string[]): Promise<TreeChange[]> {
    const fields = fromList(await this.ask(['diff-tree', '-r', '-z', ...options, from, to]));
    const changes: TreeChange[] = [];
    for (let at = 0; at < fields.length;) {
      const [oldMode, newMode, oldId, newId, status] = (fields[at++] ?? '').slice(1).split(' ');
      const oldPath = fields[at++] ?? '';
      const path = status?.startsWith('R') ? (fields[at++] ?? '') : oldPath;
      changes.push({
        path,
        oldPath,
        before: entryOf(oldMode, oldId),
        after: entryOf(newMode, newId),
      });
    }
    return changes;
  }

  /** The ids of all objects that these revisions reach. `input` has one on each line. */
  async objects(input: string, env?: NodeJS.ProcessEnv): Promise<string[]> {
    const options = ['--ignore-missing', '--objects', '--no-object-names', '--stdin'];
    return fromLines(await this.ask(['rev-list', ...options], { input, env }));
  }

  async differences(from: string, to: string, ...options: string[]): Promise<string[]> {
    return (await this.changes(from, to, ...options)).map(({ path }) => path);
  }

  async #take(root: string, paths: string[], submodules: string[] = []): Promise<string> {
    const present = new Set([...(await filesAmong(root, paths)), ...submodules]);
    const update = (options: string[], which: string[]): Promise<string> =>
      this.run(root, ['update-index', ...options, '-z', '--stdin'], { input: toList(which) });
    const gone = paths.filter((path) => !present.has(path));
    if (gone.length > 0) await update(['--force-remove'], gone);
    await update(['--add', '--replace'], [...present]);
    return this.ask(['write-tree']);
  }

  async #load(tree: string): Promise<void> {
    // Left by a git that was killed.
    await rm(`${this.indexFile}.lock`, { force: true });
    await this.ask(['read-tree', tree]);
  }
}

const entryOf = (mode = '', id = ''): TreeEntry | null => (Number(mode) ? { mode, id } : null);

/** Reads the rows of `ls-tree` and of `ls-files --stage`. */
function parseEntries(listing: string): Map<string, TreeEntry> {
  const rows = fromList(listing).map(
    (row) => /^(\d+) (?:blob |commit )?(\w{40,}).*?\t(.*)/s.exec(row) ?? [],
  );
  return new Map(rows.map(([, mode = '', id = '', path = '']) => [path, { mode, id }]));
}
