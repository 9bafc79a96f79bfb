import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { Refusal } from '../../../../shared/refusal';
import { expandHome } from '../../store/expand-home';
import { userFolder } from '../home';
import { startProblems } from './messages';

/** How to run `dsh` without a shell: a program, its first arguments and its environment. */
export interface Launcher {
  file: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

export interface Search {
  /** A path or a command line. Null: `dsh`. */
  command: string | null;
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  /** What the user's login shell exports. */
  shellEnv: NodeJS.ProcessEnv;
}

const NOT_FOR_DSH = /^(BELFRY_.*|ELECTRON_RUN_AS_NODE|PATH)$/i;
const SHIM_SCRIPT = /%~?dp0%?\\([^"]+\.[cm]?js)"/g;

/** Finds `dsh` as the user's terminal would, or throws a refusal that says what is missing. */
export function findLauncher({ command, platform, env, shellEnv }: Search): Launcher {
  const [program = 'dsh', ...args] = splitCommand(command ?? 'dsh', env);
  const separator = platform === 'win32' ? ';' : ':';
  const own = pathOf(env).split(separator);
  const shell = pathOf(shellEnv).split(separator);
  // The PATH that holds `dsh` leads, because it also holds the Node that `dsh` needs.
  const onOwnPath = !isPath(program) && locate(program, own, platform) !== null;
  const folders = [...new Set(onOwnPath ? [...own, ...shell] : [...shell, ...own])].filter(Boolean);
  const find = (name: string, where: string[]): string => {
    const file = locate(name, where, platform);
    if (file === null) throw new Refusal('unavailable', startProblems.notFound(name));
    return file;
  };

  const inherited = Object.entries({ ...shellEnv, ...env });
  const launcher = {
    file: find(program, folders),
    args,
    env: {
      ...Object.fromEntries(inherited.filter(([name]) => !NOT_FOR_DSH.test(name))),
      PATH: folders.join(separator),
    },
  };
  if (platform !== 'win32' || !/\.(cmd|bat)$/i.test(launcher.file)) return launcher;
  const node = find('node', [dirname(launcher.file), ...folders]);
  return { ...launcher, file: node, args: [scriptOfShim(launcher.file), ...args] };
}

function splitCommand(command: string, env: NodeJS.ProcessEnv): string[] {
  const whole = expandHome(command.trim(), userFolder(env));
  if (isPath(whole) && isRunnable(whole)) return [whole];
  const words = [...command.matchAll(/"([^"]*)"|'([^']*)'|((?:\\ |\S)+)/g)].map(
    ([, double, single, plain = '']) => double ?? single ?? plain.replaceAll('\\ ', ' '),
  );
  // People give the command that they type, and Belfry names the profile itself.
  const web = words.indexOf('web', 1);
  return (web === -1 ? words : words.slice(0, web)).map((word) =>
    expandHome(word, userFolder(env)),
  );
}

function pathOf(env: NodeJS.ProcessEnv): string {
  return env.PATH ?? env.Path ?? '';
}

const isPath = (program: string): boolean => /[\\/]/.test(program);

function locate(program: string, folders: string[], platform: NodeJS.Platform): string | null {
  // Beside each Windows shim, npm leaves a file without an extension that only Bash can run.
  const endings = platform === 'win32' && !extname(program) ? ['.exe', '.cmd', '.bat'] : [''];
  const places = isPath(program)
    ? [resolve(program)]
    : folders.filter(Boolean).map((folder) => resolve(folder, program));
  return places.flatMap((place) => endings.map((end) => place + end)).find(isRunnable) ?? null;
}

function isRunnable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A shim needs a shell, whose console window would stay open, so Node runs its script instead. */
function scriptOfShim(shim: string): string {
  const script = [...readFileSync(shim, 'utf8').matchAll(SHIM_SCRIPT)].at(-1)?.[1];
  if (script === undefined) throw new Refusal('unavailable', startProblems.unknownShim(shim));
  return join(dirname(shim), ...script.split('\\'));
}
