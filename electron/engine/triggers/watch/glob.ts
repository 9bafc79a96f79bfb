import picomatch from 'picomatch';

/** What a glob asks for. Paths are from the workspace, with `/`. Case counts on no system. */
export interface Glob {
  matches(file: string): boolean;
  /** Whether anything in or below a folder could match. No other folder is read or watched. */
  reaches(folder: string): boolean;
  /** Whether the glob spells this folder out. */
  spells(folder: string): boolean;
}

/** What browsers, editors and copying tools call a file until it is whole. */
const UNFINISHED = /(\.(crdownload|part|partial|download|tmp|swp)|~)$|(^|\/)~\$[^/]*$/;

const folded = (path: string): string => path.normalize().toLowerCase();

export function compileGlob(typed: string): Glob {
  const glob = folded(typed);
  const segments = glob.split('/');
  const firstWild = segments.findIndex((segment) => /[*?[{]/.test(segment));
  const fixed = firstWild < 0 ? segments : segments.slice(0, firstWild);
  // Names such as "report (1)" are common, and regular expressions in globs are not.
  const pattern = glob.replace(/[()|]/g, '\\$&');
  const isMatch = picomatch(firstWild < 0 ? [pattern, `${pattern}/**`] : pattern, {
    noextglob: true,
    // A name may hold a line break.
    flags: 's',
    windows: false,
  });
  const depth = firstWild < 0 || glob.includes('**') ? Infinity : segments.length - 1;
  const isShunned = (name: string): boolean =>
    name === '.git' ||
    (name === 'node_modules' && !glob.includes(name)) ||
    (name.startsWith('.') && !/(^|[/{,])\./.test(segments.slice(fixed.length).join('/')));

  return {
    matches(file) {
      const unfinished = UNFINISHED.exec(folded(file))?.[0];
      return isMatch(folded(file)) && (!unfinished || glob.includes(unfinished));
    },
    reaches(folder) {
      const names = folded(folder).split('/');
      const isOnTheWay = (name: string, index: number): boolean =>
        index < fixed.length ? name === fixed[index] : !isShunned(name);
      return names.length <= depth && names.every(isOnTheWay);
    },
    spells: (folder) => folder.split('/').length <= fixed.length,
  };
}
