/** A real DSH web host, with a home of its own and a scripted model. */
import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HostAddress } from '../../electron/engine/dsh/connect';
import { dshCommand, dshEnv, type Release } from './dsh-releases';
import { rawClient, type RawClient } from './raw-client';

export type { LogEvent } from './raw-client';

export interface RealHostOptions {
  model: { url: string };
  release?: Release;
  /** DSH_HOME. By default a temporary folder, which `stop` removes. */
  home?: string;
  /** The user's own patch list, which is there from the first start. */
  patches?: object[];
  env?: Record<string, string>;
  /** A further script to load into DSH before it starts. */
  preload?: string;
}

export interface RealHost extends RawClient {
  readonly url: string;
  /** The address that it last printed, with its token if it has a login. */
  readonly loginUrl: string;
  /** For `connectHost`. */
  readonly address: HostAddress;
  readonly port: number;
  readonly home: string;
  readonly pid: number;
  /** An empty temporary folder. It is not yet a workspace in DSH. */
  readonly workspace: string;
  /** Makes another such folder. */
  makeFolder(name?: string): string;
  /** Signals the host and, unless the signal is SIGSTOP or SIGCONT, waits for it to exit. */
  kill(signal?: NodeJS.Signals): Promise<void>;
  /** Kills the host if it still runs, then starts it on the same home and port. */
  restart(): Promise<void>;
  /** Restarts it without the secret that signed its cookies. */
  forgetLogins(): Promise<void>;
  stop(): Promise<void>;
}

/** DSH's sandbox lets an agent write anywhere in /tmp, where a test would prove nothing. */
export const makeScratch = (prefix: string): string =>
  realpathSync(mkdtempSync(join(process.platform === 'linux' ? '/var/tmp' : tmpdir(), prefix)));

export async function startRealHost(options: RealHostOptions): Promise<RealHost> {
  const scratch = makeScratch('belfry-dsh-');
  const makeFolder = (name: string = randomUUID()) => {
    mkdirSync(join(scratch, name), { recursive: true });
    return join(scratch, name);
  };
  const home = options.home ?? makeFolder('home');
  if (options.patches)
    writeFileSync(join(home, 'cordis.patch.yml'), JSON.stringify(options.patches));
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    ...dshEnv({ model: options.model, home }),
    HOME: makeFolder('user'),
    TMPDIR: makeFolder('tmp'),
    ...options.env,
  };
  if (options.preload) env.NODE_OPTIONS += ` --require ${JSON.stringify(options.preload)}`;
  let child: ChildProcess;
  let printed = new URL('http://127.0.0.1:0');
  const login: { cookie?: string } = {};
  const isRunning = () => child.exitCode === null && child.signalCode === null;

  async function boot() {
    const [program, ...args] = dshCommand(options.release);
    const web = ['--profile', 'web', '--no-open', '--host', '127.0.0.1', '--port', printed.port];
    child = spawn(program, [...args, ...web], { env, cwd: scratch });
    printed = await printedAddress(child);
    if (printed.search) login.cookie = await logIn(printed);
    const client = rawClient(printed.origin, login);
    // It prints its address a moment before it has all its services.
    for (let tries = 1; ; tries++) {
      const failure = await client.workspaces().then(
        () => null,
        (error: unknown) => error,
      );
      if (!failure) break;
      if (!isRunning() || tries === 1200) throw failure;
      await sleep(25);
    }
    return client;
  }

  async function kill(signal: NodeJS.Signals = 'SIGKILL') {
    if (!isRunning()) return;
    child.kill(signal);
    if (signal !== 'SIGSTOP' && signal !== 'SIGCONT') await once(child, 'exit');
  }

  return {
    ...(await boot()),
    url: printed.origin,
    get loginUrl() {
      return printed.href;
    },
    get address() {
      const [name, value] = login.cookie?.split('=') ?? [];
      return { origin: printed.origin, cookie: name && value ? { name, value } : null };
    },
    port: Number(printed.port),
    home,
    get pid() {
      return child.pid!;
    },
    workspace: makeFolder('workspace'),
    makeFolder,
    kill,
    async restart() {
      await kill();
      await boot();
    },
    async forgetLogins() {
      await kill();
      rmSync(join(home, '.credentials.yaml'));
      await boot();
    },
    async stop() {
      await kill();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

async function logIn(address: URL): Promise<string> {
  const { headers } = await fetch(address, { redirect: 'manual' });
  return headers.getSetCookie()[0]!.split(';')[0]!;
}

function printedAddress(child: ChildProcess): Promise<URL> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer) => {
      output = (output + chunk.toString()).slice(-8000);
      const address = /dsh web: (http:\S+)\s/.exec(output)?.[1];
      if (address) resolve(new URL(address));
    };
    child.stdout?.on('data', read);
    child.stderr?.on('data', read);
    child.on('error', reject);
    child.on('close', () => reject(new Error(`DSH did not start:\n${output}`)));
  });
}
