/** A user's computer in a temporary folder: `dsh` is installed, and no DSH runs. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dshCommand, dshEnv } from './dsh-releases';
import { makeScratch } from './real-host';

export type UsersMachine = ReturnType<typeof makeUsersMachine>;

export function makeUsersMachine(model: { url: string }) {
  const root = makeScratch('belfry-user-');
  const folder = (name: string) => {
    mkdirSync(join(root, name), { recursive: true, mode: 0o700 });
    return join(root, name);
  };
  const bin = folder('bin');
  const dshHome = folder('dsh data');
  const { DSH_HOME, ELECTRON_RUN_AS_NODE, NODE_OPTIONS, ...forDsh } = dshEnv({
    model,
    home: dshHome,
  });
  const line = dshCommand()
    .map((word) => `'${word}'`)
    .join(' ');
  const script = `#!/bin/sh\nenv > "$0.env"\nNODE_OPTIONS='${NODE_OPTIONS}' exec ${line} "$@"\n`;
  writeFileSync(join(bin, 'dsh'), script, { mode: 0o755 });

  // As on a desktop, only the login shell knows where they are, and where DSH keeps its data.
  const profile = `export PATH="${bin}:$PATH" DSH_HOME="${dshHome}"\n`;
  writeFileSync(join(root, '.profile'), profile);

  return {
    dshHome,
    belfryHome: folder('belfry'),
    workspace: folder('workspace'),
    /** Holds the environment that `dsh` was last given. */
    dshEnvFile: join(bin, 'dsh.env'),
    env: {
      ...forDsh,
      HOME: root,
      TMPDIR: folder('tmp'),
      SHELL: '/bin/sh',
      PATH: '/usr/bin:/bin',
      BELFRY_DSH_PORT: '0',
    },
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
  };
}
