import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../../../../shared/refusal';
import { writeDurably } from '../../store/durable-file';
import { toolProblems } from './messages';

/** Empty if there is no such file. */
export const readText = (file: string): string =>
  withAccessTo(file, () => (existsSync(file) ? readFileSync(file, 'utf8') : ''));

/** With no content the file goes, unless it is a link: then it is given `blank`. */
export function saveText(file: string, content: string, blank = ''): void {
  withAccessTo(file, () => {
    // A link, as into a repository of dotfiles, stays a link.
    const linked = existsSync(file) && lstatSync(file).isSymbolicLink();
    if (content === '' && !linked) return rmSync(file);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeDurably([linked ? realpathSync(file) : file], content || blank);
  });
}

export const profileFile = (dshHome: string, profile: string, name: string): string =>
  join(dshHome, 'profiles', profile, name);

export function profilesIn(dshHome: string): string[] {
  const folder = join(dshHome, 'profiles');
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => existsSync(profileFile(dshHome, name, 'package.json')));
}

/** Names DSH's file in a failure, which would otherwise be taken for one of Belfry's own folder. */
export function withAccessTo<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new Refusal('storage', toolProblems.noAccess(path, code)) : error;
  }
}
