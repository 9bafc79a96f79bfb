/** The built `belfry` command, run as a script would run it. `npm run build` must come first. */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cacheFolder } from '../../build/setup/electron-runtime.mjs';
import { localClient } from '../../electron/cli/local-client';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { SECRET_KEY } from './secret-key';

/* eslint-disable @typescript-eslint/no-explicit-any -- tests read the raw output */

export const BELFRY_BIN = fileURLToPath(new URL('../../out/node/belfry.cjs', import.meta.url));

/** Nothing can listen on port 0, so an engine that is given no host finds none. */
export const NO_HOST = 'http://127.0.0.1:0';

export interface CliOptions {
  /** BELFRY_HOME. By default a temporary folder, which `close` removes. */
  home?: string;
  host?: { loginUrl: string; home: string };
  env?: Record<string, string | undefined>;
  /** By default the machine's `node`. */
  node?: string;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string | Buffer;
  cwd?: string;
  env?: Record<string, string | undefined>;
}

export interface Served {
  /** Of `belfry serve`. On a Node before 24 the engine is its child. */
  readonly pid: number;
  readonly url: string;
  readonly token: string;
  /** All that it has printed on both streams. */
  output(): string;
  /** Runs a command over HTTP and gives its value, or throws with the problem. */
  call(name: string, input?: object): Promise<any>;
  /** Resolves with the exit code once the engine's process has gone too. */
  kill(signal?: NodeJS.Signals): Promise<number | null>;
}

export interface Cli {
  readonly home: string;
  /** An empty temporary folder. */
  readonly folder: string;
  run(args: string[], options?: RunOptions): Promise<CliResult>;
  /** Adds `--json` and parses the output. Throws unless the exit code is 0. */
  json(...args: string[]): Promise<any>;
  /** Starts `belfry serve`, and waits until it is ready. */
  serve(...flags: string[]): Promise<Served>;
  /** Kills what `serve` started, and removes the temporary folders. */
  close(): Promise<void>;
}

export function createCli(options: CliOptions = {}): Cli {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'belfry-cli-')));
  const home = options.home ?? join(scratch, 'home');
  const running = new Set<Served>();

  const start = (args: string[], { cwd, env }: RunOptions = {}) =>
    spawn(options.node ?? 'node', [BELFRY_BIN, ...args], {
      cwd,
      env: {
        ...process.env,
        LC_ALL: 'C.UTF-8',
        // With a HOME of its own, `serve` would download Electron again.
        XDG_CACHE_HOME: dirname(cacheFolder),
        BELFRY_HOME: home,
        BELFRY_SECRET_KEY: SECRET_KEY,
        BELFRY_DSH_URL: options.host?.loginUrl ?? NO_HOST,
        DSH_HOME: options.host?.home ?? join(scratch, 'dsh'),
        ...options.env,
        ...env,
      },
    });

  async function run(args: string[], runOptions: RunOptions = {}) {
    const child = start(args, runOptions);
    child.stdin.on('error', () => {}).end(runOptions.input);
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { code, stdout, stderr };
  }

  return {
    home,
    folder: mkdtempSync(join(scratch, 'folder-')),
    run,
    async json(...args) {
      const { code, stdout, stderr } = await run([...args, '--json']);
      if (code !== 0) throw new Error(`belfry ${args[0]} exited with ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    async serve(...flags) {
      const child = start(['serve', ...flags]);
      const served = await whenReady(child, home);
      running.add(served);
      child.on('close', () => running.delete(served));
      return served;
    },
    async close() {
      await Promise.all([...running].map((served) => served.kill()));
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

async function whenReady(child: ChildProcess, home: string): Promise<Served> {
  let output = '';
  const closed = once(child, 'close');
  await new Promise((resolve, reject) => {
    child.stderr?.on('data', (chunk) => (output += chunk));
    child.stdout?.on('data', (chunk) => {
      output += chunk;
      if (/\bready\b/.test(output)) resolve(null);
    });
    closed.then(() => reject(new Error(`belfry serve did not start: ${output}`)), reject);
  });
  const url = readFileSync(join(home, 'api-url'), 'utf8').trim();
  const { token } = await localClient(home)('tokens.create', {});
  return {
    pid: child.pid!,
    url,
    token,
    output: () => output,
    async call(name, input = {}) {
      const response = await fetch(`${url}/api/v1/${name}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify(input),
      });
      const { ok, value, problem } = (await response.json()) as any;
      if (ok) return value;
      throw Object.assign(new Error(`${name}: ${problem.message.en}`), { problem });
    },
    async kill(signal = 'SIGKILL') {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
