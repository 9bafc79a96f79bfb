// To list a turn's changes, DSH 0.2 runs git outside the sandbox, under the workspace's settings.
// An agent can name programs in those, so wherever runs work, that git finds no repository.
import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join, parse } from 'node:path';
import { COPY_ENDING, SNAPSHOTS_FOLDER } from '../contract';
import type { Dsh, Services, Session } from './dsh';

/** Every turn begins by asking this. To start git for the answer would take a fifth of its time. */
const WHERE_IS_THE_REPOSITORY = '--absolute-git-dir';
const NOWHERE = {
  done: Promise.resolve({ exitCode: 128 }),
  collected: { stderr: { readFrom: () => ({ text: 'fatal: not a git repository' }) } },
};

/** The agent's own commands are not touched, as they start with the sandbox or a shell. */
export function keepHostGitOut(dsh: Dsh, isRuns: (session: Session) => boolean): void {
  const subprocess = dsh.get('subprocess');
  if (!subprocess) return;
  const methods = Object.getPrototypeOf(subprocess) as Services['subprocess'];
  const { spawn } = methods;
  const isExposed = (cwd: string | undefined): boolean => {
    const agent = dsh.get('agents')?.currentInitiator();
    return (agent !== undefined && isRuns(agent.session)) || (cwd !== undefined && isInCopy(cwd));
  };
  dsh.effect(() => {
    methods.spawn = function (request) {
      const { argv, cwd, env } = request;
      if (parse(argv[0] ?? '').name !== 'git' || !isExposed(cwd)) return spawn.call(this, request);
      if (argv.includes(WHERE_IS_THE_REPOSITORY)) return NOWHERE;
      return spawn.call(this, { ...request, env: { ...env, GIT_DIR: devNull } });
    };
    return () => void (methods.spawn = spawn);
  });
}

/** Judged by what lies beside the copy, which the agent cannot remove. */
function isInCopy(folder: string): boolean {
  const above = dirname(folder);
  if (folder.endsWith(COPY_ENDING) && existsSync(join(above, SNAPSHOTS_FOLDER))) return true;
  return above !== folder && isInCopy(above);
}
