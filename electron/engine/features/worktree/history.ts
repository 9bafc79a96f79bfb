// The agent's work as commits that are fit for the user's repository.
import { Refusal } from '../../../../shared/refusal';
import { newCommits } from './commits';
import { asCommitted } from './conversion';
import { askIn, fromLines, type Git } from './git';
import { mergeTrees, type Merged } from './merge';
import { branchMessages } from './messages';
import { STAND_IN } from './seed';
import { Snapshots, SUBMODULE_MODE, type TreeChange } from './snapshots';
import type { Work } from './work';
import { isAmong, type Worktree } from './worktree';

/** Of the commit for what the agent left uncommitted. A fixed time makes it the same each time. */
export interface LastCommit {
  message: string;
  at: string;
}

/** A branch that was made earlier, and the agent's commits that are on it. */
export interface Earlier {
  commit: string;
  holds: string[];
}

/**
 * The copy began with more than its commit: the user's uncommitted work, copied files, and what the
 * set-up wrote. An agent's `git add -A` commits all that, so each commit is made again without it.
 * One that holds none of it keeps its hash.
 */
export class History {
  readonly #snapshots: Snapshots;
  readonly #convert: ReturnType<typeof asCommitted>;

  constructor(
    private readonly git: Git,
    private readonly worktree: Worktree,
    private readonly withUncommitted = false,
  ) {
    this.#snapshots = new Snapshots(git, worktree.path);
    this.#convert = asCommitted(git, this.#snapshots, worktree);
  }

  /** A tree of the copy as it would be committed. Conflicts are where it builds on the rest. */
  async part(theirs: string): Promise<Merged> {
    const { head, base, provided } = this.worktree;
    const snapshots = this.#snapshots;
    const submodules = await this.#submodules();
    const from = this.withUncommitted ? head : base;
    const differing = new Set(await snapshots.differences(head, theirs));
    const isMeant = ({ path, after }: TreeChange): boolean =>
      differing.has(path) &&
      !isAmong(path, provided) &&
      (!isAmong(path, submodules) || after?.mode === SUBMODULE_MODE);
    const adapt = (changes: TreeChange[]) => this.#convert(changes.filter(isMeant), from);
    const ours = await this.#treeOf(head);
    return mergeTrees(snapshots, { base: from, ours, theirs, adapt });
  }

  /** The commit that holds all of the change. It descends from `earlier`, so no push needs force. */
  async tipFor(work: Work, last: LastCommit, earlier: Earlier | null): Promise<Earlier> {
    await this.#refuseSubmodules(work);
    const tips = [work.tip, ...work.sides.filter(({ apart }) => !apart).map(({ tip }) => tip)];
    const tree = await this.#parted(work.result);
    const remade = await this.remake(tips);
    const ends = tips.map((tip) => remade.get(tip) ?? tip);
    let parents = fromLines(await this.#snapshots.ask(['merge-base', '--independent', ...ends]));
    if (earlier && (await this.#lacks(parents, earlier.commit))) {
      const fresh = [...remade].filter(([id]) => !earlier.holds.includes(id));
      parents = [
        await this.#stack(
          fresh.map(([, id]) => id),
          earlier.commit,
        ),
      ];
    }
    const [only = ''] = parents;
    const isWhole = parents.length === 1 && (await this.#treeOf(only)) === tree;
    const commit = isWhole ? only : await this.#commit(tree, parents, last);
    return { commit, holds: [...remade.keys()] };
  }

  /** What each of the agent's commits up to `tips` becomes, oldest first. */
  async remake(tips: string[]): Promise<Map<string, string>> {
    const remade = new Map<string, string>();
    for (const [id = '', ...parents] of await newCommits(this.#snapshots, this.worktree, tips)) {
      const moved = parents.map((parent) => remade.get(parent) ?? parent);
      remade.set(id, await this.#copyOf(id, await this.#parted(id), moved));
    }
    return remade;
  }

  async #parted(tree: string): Promise<string> {
    const { conflicts, tree: parted } = await this.part(tree);
    if (conflicts.length > 0)
      throw new Refusal('conflict', branchMessages.buildsOn(conflicts), 'withUncommitted');
    return parted;
  }

  async #refuseSubmodules({ result }: Work): Promise<void> {
    const { base } = this.worktree;
    const submodules = await this.#submodules();
    const changed = await this.#snapshots.differences(base, result);
    const inside = changed.filter((path) => isAmong(path, submodules));
    if (inside.length > 0) throw new Refusal('conflict', branchMessages.inSubmodule(inside));
  }

  /** The copy holds their files, where the commit holds a pointer. */
  async #submodules(): Promise<string[]> {
    const { head, base } = this.worktree;
    return (await this.#snapshots.changes(head, base))
      .filter(({ before }) => before?.mode === SUBMODULE_MODE)
      .map(({ path }) => path);
  }

  #treeOf(commit: string): Promise<string> {
    return this.#snapshots.ask(['rev-parse', `${commit}^{tree}`]);
  }

  async #lacks(tips: string[], commit: string): Promise<boolean> {
    return (await this.#snapshots.ask(['rev-list', '-1', commit, '--not', ...tips])) !== '';
  }

  /** Puts the change of each commit on top of `onto`. One that is there already is left out. */
  async #stack(commits: string[], onto: string): Promise<string> {
    let tip = onto;
    for (const id of commits) {
      const [ours, theirs] = [await this.#treeOf(tip), await this.#treeOf(id)];
      const merged = await mergeTrees(this.#snapshots, { base: `${id}^`, ours, theirs });
      const tree = merged.conflicts.length > 0 ? theirs : merged.tree;
      if (tree !== ours) tip = await this.#copyOf(id, tree, [tip]);
    }
    return tip;
  }

  /** With the same author, times and message. */
  async #copyOf(commit: string, tree: string, parents: string[]): Promise<string> {
    const snapshots = this.#snapshots;
    const old = await snapshots.run(snapshots.folder, ['cat-file', 'commit', commit]);
    const links = [`tree ${tree}\n`, ...parents.map((parent) => `parent ${parent}\n`)].join('');
    const input = old.replace(/^tree \w+\n(parent \w+\n)*/, links);
    if (input === old) return commit;
    return snapshots.ask(['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
  }

  async #commit(tree: string, parents: string[], { message, at }: LastCommit): Promise<string> {
    const setting = async (name: string, fallback: string): Promise<string[]> => {
      const value = await askIn(this.git, this.worktree.source)('config', '--default=', name);
      return ['-c', `${name}=${value || fallback}`];
    };
    const who = Object.entries(STAND_IN).map(([name, value]) => setting(name, value));
    const links = parents.flatMap((parent) => ['-p', parent]);
    return this.#snapshots.ask(
      [...(await Promise.all(who)).flat(), 'commit-tree', ...links, tree],
      {
        input: `${message}\n`,
        env: { GIT_AUTHOR_DATE: at, GIT_COMMITTER_DATE: at },
      },
    );
  }
}
