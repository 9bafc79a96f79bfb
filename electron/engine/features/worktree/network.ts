import { loginShellEnv } from '../../dsh/supervision/login-shell';

/** Nobody is there to type a password, so whatever would ask must fail at once. */
export const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
  GCM_INTERACTIVE: 'never',
};

const known = new WeakMap<NodeJS.ProcessEnv, Promise<NodeJS.ProcessEnv>>();

/** What a terminal has and an app that the desktop started lacks, such as the SSH agent. */
export function networkEnv(own: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const env =
    known.get(own) ??
    loginShellEnv(process.platform, own).then((shell) => ({
      ...shell,
      ...own,
      ...(shell.PATH && { PATH: [own.PATH, shell.PATH].filter(Boolean).join(':') }),
      ...NO_PROMPTS,
    }));
  known.set(own, env);
  return env;
}
