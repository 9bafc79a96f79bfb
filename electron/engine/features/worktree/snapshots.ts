import { lstat, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fromLine, fromList, NO_FILE, toList, type Git } from './git';

const WITHOUT_USER_SETTINGS = {
  GIT_CONFIG_GLOBAL: NO_FILE,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_ATTR_NOSYSTEM: '1',
};

/** Outranks every .gitattributes: bytes are taken as they are, and no text is hidden as binary. */
const RAW_BYTES = '* -text -filter -ident !eol !working-tree-encoding !diff\n';

export interface SnapshotOrigin {
  objectsFolder: string;
  objectFormat: string;
  /** Ignore patterns from outside the files themselves. */
  ignored: string;
}

/**
 * Belfry's own repository for one worktree, which records folders byte for byte as git trees.
 * It lies outside the agent's reach. The agent's repository is never consulted, because its
 * settings can name programs that git would then run outside the sandbox.
 * It has one index, so use it for one thing at a time.
 */
export class Snapshots {
  constructor(
    private readonly git: Git,
    readonly folder: string,
  ) {}

  async create(origin: SnapshotOrigin): Promise<void> {
    await mkdir(join(this.folder, 'info'), { recursive: true });
    await this.git(['init', '--bare', '--template=', `--object-format=${origin.objectFormat}`], {
      cwd: this.folder,
      env: WITHOUT_USER_SETTINGS,
    });
    await writeFile(join(this.folder, 'objects/info/alternates'), `${origin.objectsFolder}\n`);
    await writeFile(join(this.folder, 'info/attributes'), RAW_BYTES);
    await writeFile(join(this.folder, 'info/exclude'), origin.ignored);
  }

  /** Runs git on the files of `root`. */
  run(root: string, args: string[], input?: string): Promise<string> {
    return this.git(['-c', 'core.quotePath=false', ...args], {
      cwd: root,
      input,
      env: { ...WITHOUT_USER_SETTINGS, GIT_DIR: this.folder, GIT_WORK_TREE: root },
    });
  }

  /** The tree of what `root` now holds at the paths of the tree `known` and at `morePaths`. */
  async take(root: string, known: string | null, morePaths: string[] = []): Promise<string> {
    await this.load(known);
    if (known !== null) await this.run(root, ['add', '--update']);
    const files = toList(await filesAmong(root, morePaths));
    await this.run(root, ['update-index', '--add', '--replace', '-z', '--stdin'], files);
    return fromLine(await this.run(root, ['write-tree']));
  }

  /** What `root` holds beside the paths of `tree`. */
  async untracked(root: string, tree: string, options: string[]): Promise<string[]> {
    await this.load(tree);
    return fromList(await this.run(root, ['ls-files', '-z', '--others', ...options]));
  }

  /** Writes the files of `tree`, or only `paths`, into a folder that holds none of them. */
  async write(tree: string, root: string, paths?: string[]): Promise<void> {
    await mkdir(root, { recursive: true });
    await this.load(tree);
    const which = paths ? ['-z', '--stdin'] : ['--all'];
    await this.run(root, ['checkout-index', ...which], paths && toList(paths));
  }

  /** `filter` is git's `--diff-filter`: `A` gives the paths that only `to` has, `D` only `from`. */
  async differences(from: string, to: string, filter = 'ADMT'): Promise<string[]> {
    const options = ['-r', '-z', '--name-only', `--diff-filter=${filter}`];
    return fromList(await this.run(this.folder, ['diff-tree', ...options, from, to]));
  }

  private async load(tree: string | null): Promise<void> {
    // Left by a git that was killed.
    await rm(join(this.folder, 'index.lock'), { force: true });
    await this.run(this.folder, ['read-tree', tree ?? '--empty']);
  }
}

/** Leaves out what is gone, and folders: git lists a nested repository as one. */
async function filesAmong(root: string, paths: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) {
    // Any other error is left for git to report, so that an unreadable file is not taken as gone.
    const isFile = await lstat(join(root, path)).then(
      (found) => found.isFile() || found.isSymbolicLink(),
      ({ code }: NodeJS.ErrnoException) => code !== 'ENOENT' && code !== 'ENOTDIR',
    );
    if (isFile) files.push(path);
  }
  return files;
}
