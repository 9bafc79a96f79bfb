/** The real engine and real files on a fake clock, with a power switch that can trip at any write. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os, { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import type { Host } from '../../electron/engine/dsh/host';
import type { HostLink } from '../../electron/engine/dsh/link';
import { startEngine, type Engine } from '../../electron/engine/engine';
import * as bootId from '../../electron/engine/triggers/boot/boot-id';
import type { LinkParts } from '../../electron/engine/dsh/link/host-link';
import * as ownFolders from '../../electron/engine/runs/own-folders';
import { Database } from '../../electron/engine/store/database';
import { JsonStore } from '../../electron/engine/store/json-store';
import type { TaskDraft } from '../../shared/commands/tasks';
import { Refusal } from '../../shared/refusal';
import { verbatim } from '../../shared/text';
import { HOUR, SECOND } from '../../shared/time';
import { seededRandom } from '../rig/seeded';
import * as userPaths from '../../electron/engine/store/user-paths';
import { TEST_KEYS } from '../rig/secret-key';
import { PaperHost } from './paper-host';

export class Machine {
  readonly home = mkdtempSync(join(tmpdir(), 'belfry-simulation-'));
  readonly workspace = mkdtempSync(join(tmpdir(), 'belfry-workspace-'));
  readonly random: () => number;
  readonly dsh: PaperHost;
  engine!: Engine;
  bootedAt: number;
  /** Counts both sides of each durable write. The engine dies at `crashAt`. */
  moments = 0;
  crashAt = Infinity;
  crashes = 0;
  onCrash = () => {};
  /** From this moment on, every write fails as on a full disk. */
  fullAt = Infinity;
  /** Runs as soon as the engine has started, where the app sets up its notifications. */
  onBoot: (engine: Engine) => void = () => {};
  #clockSetBy = 0;
  #dead = true;
  #link: ReturnType<typeof paperLink> | undefined;

  constructor(start: string, seed = 1) {
    this.random = seededRandom(seed);
    this.dsh = new PaperHost(this.random);
    vi.useFakeTimers({ now: new Date(start) });
    // Simulated time does not wait for a real disk.
    vi.spyOn(userPaths, 'lookAt').mockImplementation(async (path) =>
      existsSync(path) ? 'folder' : 'nothing',
    );
    vi.spyOn(ownFolders, 'reachesAny').mockImplementation(async (path, own) => own.includes(path));
    this.bootedAt = Date.now() - 60_000;
    vi.spyOn(os, 'uptime').mockImplementation(() => (Date.now() - this.bootedAt) / 1000);
    syncBuiltinESMExports();
    vi.spyOn(bootId, 'readBootId').mockImplementation(() => `${this.bootedAt - this.#clockSetBy}`);
    const guard = <Result>(durable: boolean, write: () => Result) => {
      if (durable) this.#pass();
      if (this.#dead) throw new Error('the engine is dead');
      if (durable && this.moments >= this.fullAt)
        throw Object.assign(new Error('the disk is full'), { code: 'ENOSPC' });
      const result = write();
      if (durable) this.#pass();
      if (this.#dead) throw new Error('the engine is dead');
      return result;
    };
    const { run } = Database.prototype;
    const { save } = JsonStore.prototype;
    const fast = new WeakSet();
    vi.spyOn(Database.prototype, 'run').mockImplementation(function (
      this: Database,
      sql,
      ...values
    ) {
      // Only the process dies here, not the disk, so syncing would just slow the year down.
      if (!fast.has(this)) fast.add(this.connection.exec('PRAGMA synchronous = OFF') ?? this);
      const durable =
        sql === 'COMMIT' || (!this.connection.isTransaction && !sql.startsWith('BEGIN'));
      return guard(durable, () => run.call(this, sql, ...values));
    });
    vi.spyOn(JsonStore.prototype, 'save').mockImplementation(function (
      this: JsonStore<object>,
      data,
    ) {
      guard(true, () => save.call(this, data));
    });
  }

  /** Booted, with a DSH whose every turn succeeds. */
  static async reliable(start: string) {
    const machine = new Machine(start);
    machine.dsh.failureRate = 0;
    await machine.boot();
    await machine.wait(100);
    return machine;
  }

  /** The same, and every turn takes a second. */
  static async steady(start: string) {
    const machine = await Machine.reliable(start);
    machine.dsh.turnMs = () => SECOND;
    return machine;
  }

  get dead() {
    return this.#dead;
  }

  /** Starts the engine if it is not running, as often as it takes. */
  async boot() {
    while (this.#dead) {
      await this.quit();
      this.#dead = false;
      const createLink = (parts: LinkParts) =>
        (this.#link = paperLink(parts, this.dsh, () => this.#dead));
      await startEngine({ home: this.home, env: {}, keys: TEST_KEYS, createLink }).then(
        (engine) => this.onBoot((this.engine = engine)),
        (error) => {
          if (!this.#dead) throw error;
        },
      );
      await vi.advanceTimersByTimeAsync(1);
    }
  }

  async quit() {
    if (this.engine) await this.settle(this.engine.stop().catch(() => undefined));
    this.#dead = true;
  }

  kill() {
    this.#dead = true;
    this.crashes++;
    this.#link?.host?.close();
    this.onCrash();
  }

  /** Time passes with the machine awake. An engine that dies is started again. */
  async wait(ms: number) {
    for (const until = performance.now() + ms; performance.now() < until;) {
      await this.boot();
      await vi.advanceTimersByTimeAsync(Math.max(1, Math.min(until - performance.now(), 60_000)));
    }
    await this.boot();
  }

  async waitUntil(instant: string) {
    await this.wait(Date.parse(instant) - Date.now());
  }

  /** The wall clock moves and no timer does, which is both a sleep and a changed clock. */
  jump(ms: number) {
    vi.setSystemTime(Date.now() + ms);
  }

  /** Only the clock changes: unlike in a sleep, the uptime stays what it was. */
  setClock(ms: number) {
    this.jump(ms);
    this.bootedAt += ms;
    this.#clockSetBy += ms;
  }

  /** Oldest first, a line for each record. */
  told(taskId?: string) {
    return this.runs(taskId).map((run) =>
      [run.dueAt.slice(5, 16), run.state, run.reason ?? run.lateReason, run.occurrences].join(' '),
    );
  }

  /** The same, with only the state and its reason. */
  outcomes(taskId?: string) {
    return this.runs(taskId).map(({ state, reason }) => [state, reason].join(' ').trim());
  }

  stopHost() {
    this.dsh.crash();
  }

  /** The connection is lost, while DSH and its turns go on. */
  disconnect() {
    this.#link?.host?.close();
  }

  startHost() {
    this.dsh.up = true;
    this.#link?.reconnect();
  }

  /** Lets the clock run while a promise needs it to. */
  async settle<Value>(promise: Promise<Value>) {
    let settled = false;
    const done = promise.finally(() => (settled = true));
    done.catch(() => undefined);
    do await vi.advanceTimersByTimeAsync(2);
    while (!settled);
    return done;
  }

  call: Engine['call'] = (name, input) => this.settle(this.engine.call(name, input));

  add(when: string, more: Partial<TaskDraft> = {}, zone = 'UTC') {
    const target = { kind: 'new', workspace: this.workspace } as const;
    return this.call('tasks.create', {
      name: when,
      prompt: 'Work.',
      rule: { kind: 'text', text: when, zone },
      target,
      ...more,
    });
  }

  /** Starts a run whose turn goes on for hours. */
  async longRun(more: Partial<TaskDraft> = {}) {
    this.dsh.turnMs = () => 5 * HOUR;
    const { id } = await this.add('daily 20:00', more);
    await this.call('tasks.run', { id });
    await this.wait(SECOND);
    const run = this.runs(id)[0]!;
    return { ...run, conversationId: run.conversationId! };
  }

  /** Oldest first. */
  runs(taskId?: string) {
    return this.engine.ledger.runs.page({ taskId, limit: 100_000 }).items.reverse();
  }

  async dispose() {
    this.crashAt = this.fullAt = Infinity;
    await this.quit();
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    vi.useRealTimers();
    for (const folder of [this.home, this.workspace]) rmSync(folder, { recursive: true });
  }

  #pass() {
    if (!this.#dead && ++this.moments === this.crashAt) this.kill();
  }
}

function paperLink({ events }: LinkParts, dsh: PaperHost, isDead: () => boolean) {
  const waiters = new Set<(host: Host) => void>();
  let closed = false;
  const link = {
    host: null as Host | null,
    status: {
      state: 'connected',
      origin: null,
      dialect: '0.1',
      startedByBelfry: false,
      loginExpiresAt: null,
      problem: null,
    },
    reconnect() {
      if (link.host || !dsh.up || closed || isDead()) return;
      const host = (link.host = dsh.connect());
      host.gone.addEventListener('abort', () => {
        link.host = null;
        events.emit('host');
      });
      events.emit('host');
      waiters.forEach((waiter) => waiter(host));
      waiters.clear();
    },
    whenConnected: () =>
      link.host ? Promise.resolve(link.host) : new Promise<Host>((resolve) => waiters.add(resolve)),
    require: () =>
      link.host
        ? Promise.resolve(link.host)
        : Promise.reject(new Refusal('unavailable', verbatim('Down.'))),
    async close() {
      closed = true;
      link.host?.close();
    },
  };
  setTimeout(link.reconnect, 20);
  return link as typeof link & HostLink;
}
