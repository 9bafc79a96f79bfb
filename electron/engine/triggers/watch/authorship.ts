// No system says who wrote a file. What a run was doing at that instant nearly always does.
import { posix } from 'node:path';
import { SECOND } from '../../../../shared/time';
import type { Act } from '../../dsh/host';

/**
 * `probably-run`: it came as a command ended, or has the type of a file that the command names.
 * `anyone`: a command was at work, and nothing else speaks for the run.
 */
export type Author = 'run' | 'probably-run' | 'anyone' | 'user';

export interface Change {
  path: string;
  at: number;
  isNew: boolean;
}

/** A file's times come from a coarser clock than a log's. */
const SLACK_MS = 25;
/** Programs write their results last. */
const FINISHING_MS = SECOND;

const covers = ({ from, to }: Act, at: number, slack = SLACK_MS): boolean =>
  from - slack <= at && at <= (to ?? Infinity) + slack;

export function authorsOf(changes: Change[], acts: Act[]): Map<Change, Author> {
  const writing = acts.filter((act) => !onlyLooks(act));
  const found = changes.map((change) => {
    const during = writing.filter((act) => covers(act, change.at));
    return { change, during, naming: during.filter((act) => names(act, change)) };
  });
  // A command that wrote a file that it names is not suspected of others.
  const explained = new Set(found.flatMap(({ naming }) => naming));
  return new Map(
    found.map(({ change, during, naming }): [Change, Author] => {
      if (naming.length > 0) return [change, 'run'];
      const commands = during.filter(({ kind }) => kind === 'command');
      const isLikely = (act: Act): boolean =>
        spelledWith(act).some(({ end }) => end !== '' && change.path.endsWith(end)) ||
        (!explained.has(act) && change.at >= (act.to ?? Infinity) - FINISHING_MS);
      if (commands.some(isLikely)) return [change, 'probably-run'];
      return [change, commands.length > 0 ? 'anyone' : 'user'];
    }),
  );
}

const HARMLESS = /^\s*((cd|sleep|ls|cat|head|tail|wc|grep|echo|date|pwd|stat|true)(\s|$)|$)/;

/** It waits or reads, and has no redirection or substitution by which to write. */
const onlyLooks = ({ kind, text }: Act): boolean =>
  kind === 'command' &&
  text !== '' &&
  !/[>`(]/.test(text) &&
  text.split(/[;&|\n]/).every((part) => HARMLESS.test(part));

function names(act: Act, { path, isNew }: Change): boolean {
  const name = posix.basename(path);
  const text = act.text.normalize().replaceAll('\\ ', ' ').replaceAll('\\', '/');
  if (act.kind === 'file') return posix.basename(text) === name.normalize();
  const [first = '', ...after] = text.split(name.normalize());
  const isWholeWord = after.some(
    (rest, index) =>
      /(^|[\s/'"=>])$/.test(after[index - 1] ?? first) && /^($|[\s'";|&)])/.test(rest),
  );
  const fits = ({ start, end, isGlob }: Spelling): boolean =>
    name.startsWith(start) &&
    name.endsWith(end) &&
    // A glob finds only what is there. A variable can be anything, so more than a file type must fit.
    (isGlob ? !isNew && start + end !== '' : start + end.replace(/\.\w+$/, '') !== '');
  return isWholeWord || wildcardsIn(act).some(fits);
}

interface Spelling {
  start: string;
  end: string;
  isGlob: boolean;
}

const spelledWith = (act: Act): Spelling[] => wildcardsIn(act).filter(({ isGlob }) => !isGlob);

/** The file names that a command leaves partly to the shell, such as `out-$(date +%s).txt`. */
function wildcardsIn({ text }: Act): Spelling[] {
  const marked = text
    .replace(/\$\([^)]*\)|`[^`]*`|\$\{[^}]*\}|\$[\w$]+/g, '$')
    .replace(/["']/g, '');
  return marked.split(/[\s;|&<>()=]+/).flatMap((word) => {
    const parts = posix.basename(word).split(/[$*]/);
    const [start = '', end = ''] = [parts[0], parts.at(-1)];
    return parts.length > 1 ? { start, end, isGlob: !posix.basename(word).includes('$') } : [];
  });
}

/** The word must be git's subcommand: `git merge-base` and `git log --grep revert` only read. */
const COMMITS =
  /\bgit(\s+(-[cC]\s+("[^"]*"|'[^']*'|[^\s"'])+|--\S+))*\s+(commit|merge|rebase|cherry-pick|revert|am)(?![\w-])/;

/** Its one use of git that commits has a message that is written out. */
const spellsMessage = (command: string): boolean =>
  command.match(new RegExp(COMMITS, 'g'))?.length === 1 &&
  /\bcommit\b.*\s(-a?m|--message)\b/.test(command) &&
  !/[$`]/.test(command);

const lettersOf = (words: string): string => words.replace(/[^\p{L}\p{N}]/gu, '');

/** The user may commit while `npm test && git commit -m Fix` is at work, but with another subject. */
const couldMake = ({ text }: Act, subject: string): boolean =>
  COMMITS.test(text) && (!spellsMessage(text) || lettersOf(text).includes(lettersOf(subject)));

/** Git's times are whole seconds, rounded down. */
export function authorOfCommit(
  { at, subject }: { at: number; subject: string },
  acts: Act[],
): Author {
  const during = acts.filter(
    (act) => act.kind === 'command' && !onlyLooks(act) && covers(act, at + SECOND / 2, SECOND / 2),
  );
  if (during.some((act) => couldMake(act, subject))) return 'run';
  return during.length > 0 ? 'anyone' : 'user';
}
