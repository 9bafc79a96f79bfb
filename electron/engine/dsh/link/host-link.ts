import { EventEmitter, once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HostStatus } from '../../../../shared/host';
import { invalid, Refusal } from '../../../../shared/refusal';
import type { Settings } from '../../../../shared/settings';
import { toIso } from '../../../../shared/time';
import type { Stores } from '../../store/stores';
import type { StarterParts } from '../supervision/starter';
import { mayBeLoading } from '../bridge/folder';
import { usersDshHome } from '../home';
import type { Host } from '../host';
import type { HostLink } from '../link';
import { START_NOTICES } from '../supervision/notice-ids';
import { readRecord } from '../supervision/record';
import type { Supervisor } from '../supervision/supervisor';
import { parseAddress } from './address';
import { candidates, chosenAddress, fixedAddress, whyNotStart, type Candidate } from './candidates';
import { locate } from './elsewhere';
import { Logins } from './logins';
import { addressProblems, linkNotices, linkProblems } from './messages';
import { retryDelay } from './pace';
import { search, type Absence } from './search';

export type LinkParts = StarterParts & Pick<Stores, 'secrets' | 'events'>;

const MAY_START = 'start-host';

/** Begins to look for the host at once. */
export const createHostLink = (parts: LinkParts): HostLink => new Link(parts);

class Link implements HostLink {
  host: Host | null = null;
  status: HostStatus;
  #absence: Absence = { state: 'connecting', origin: null, problem: null };
  readonly #logins: Logins;
  readonly #waiters = new EventEmitter().setMaxListeners(0);
  #supervisor: Supervisor | null = null;
  #loading: Promise<Supervisor> | null = null;
  #attempting: Promise<void> | null = null;
  #timer: NodeJS.Timeout | undefined;
  #searchingSince = performance.now();
  #closed = false;

  constructor(private readonly parts: LinkParts) {
    this.#logins = new Logins(parts);
    this.status = this.#describe();
    parts.events.on('settings', this.#onSettings);
    this.#logins.onUnlocked(() => this.#wake());
    this.#wake();
  }

  async whenConnected(signal: AbortSignal): Promise<Host> {
    signal.throwIfAborted();
    if (this.host) return this.host;
    const first = !this.#isAwaited;
    const connected = once(this.#waiters, 'host', { signal });
    if (first) this.#wake();
    return (await connected)[0] as Host;
  }

  async require(): Promise<Host> {
    if (!this.host) await this.#attempt();
    if (this.host) return this.host;
    throw new Refusal('unavailable', this.status.problem ?? linkProblems.starting);
  }

  async connect(pasted: string | null): Promise<void> {
    if (!pasted?.trim()) return this.#lookAround();
    const address = parseAddress(pasted);
    const fixed = fixedAddress(this.parts.env);
    if (fixed && address.origin !== fixed.origin) {
      throw invalid('address', addressProblems.fixedByVariable(fixed.origin));
    }
    const host = await this.#logins.openPasted(address);
    await this.#locate(host);
    await this.#attempting;
    const { settings } = this.parts;
    try {
      if (!fixed && address.origin !== settings.current.hostUrl)
        settings.update({ hostUrl: address.origin });
    } catch (error) {
      host.close();
      throw error;
    }
    this.#use(host);
  }

  async forget(): Promise<void> {
    await this.#attempting;
    const { env, settings } = this.parts;
    const left = settings.current.hostUrl;
    if (left === null) return;
    settings.update({ hostUrl: null });
    if (!fixedAddress(env) && this.host?.origin === left) this.host.close();
  }

  async #lookAround(): Promise<void> {
    await this.#attempting;
    await this.#attempt();
    while (!this.host && !this.#closed && mayBeLoading(usersDshHome(this.parts))) {
      await sleep(250);
      await this.#attempt();
    }
  }

  async start(): Promise<void> {
    await this.#attempt();
    if (!this.host && this.#absence.state !== 'login-needed') {
      const reason = whyNotStart(this.parts);
      if (reason) throw new Refusal('unavailable', reason);
      const supervisor = await this.#supervise();
      supervisor.startAfresh();
      await supervisor.start();
      this.#publish();
      // The search is urgent for as long as the host is starting.
      while (this.status.state === 'starting' && !this.#closed) await sleep(100);
    }
    if (!this.host) throw new Refusal('unavailable', this.status.problem ?? linkProblems.starting);
  }

  cookie(): { name: string; value: string } | null {
    return (this.host && this.#logins.of(this.host.origin)?.cookie) ?? null;
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#timer);
    this.parts.events.off('settings', this.#onSettings);
    this.host?.close();
    await this.#loading;
    await this.#supervisor?.close();
  }

  readonly #onSettings = (now: Settings, before: Settings): void => {
    if (now.bridge !== before.bridge) this.#wake();
    if (now.startHost === before.startHost && now.hostCommand === before.hostCommand) return;
    if (now.startHost !== 'ask') this.parts.notices.clear(MAY_START);
    this.#supervisor?.startAfresh();
    this.#wake();
  };

  get #isAwaited(): boolean {
    return this.#waiters.listenerCount('host') > 0;
  }

  #wake(): void {
    this.#searchingSince = performance.now();
    void this.#attempt();
  }

  /** Joins the attempt that is under way, if there is one. It never rejects. */
  #attempt(): Promise<void> {
    if (this.#closed) return Promise.resolve();
    clearTimeout(this.#timer);
    return (this.#attempting ??= this.#look()
      .catch((error: unknown) => {
        if (this.#closed) return;
        if (!(error instanceof Refusal)) this.parts.log.error('looking for DSH', error);
        const problem = error instanceof Refusal ? error.problem.message : linkProblems.notFound;
        this.#absence = { state: 'unreachable', origin: null, problem };
      })
      .finally(() => {
        this.#attempting = null;
        if (this.#closed) return;
        this.#publish();
        if (!this.host) this.#retryLater();
      }));
  }

  async #look(): Promise<void> {
    if (readRecord(this.parts.ledger)) await this.#supervise();
    await this.#supervisor?.review();
    if (this.host || this.#closed) return;
    const found = await search(this.#candidates(), this.#logins);
    if ('gone' in found && found.origin === chosenAddress(this.parts)?.origin)
      await this.#locate(found);
    if ('gone' in found) return this.host ? found.close() : this.#use(found);
    if (this.host || this.#closed) return;
    this.#absence = found;
    if (found.state === 'login-needed' && found.origin !== null) {
      const matters = this.#isAwaited || this.#logins.stored(found.origin);
      if (matters) this.#logins.tellNeeded(found.origin);
    } else if (this.#isAwaited || this.#supervisor?.crashed) await this.#startIfAgreed();
  }

  /** One whose place is not known counts as local, so that its runs wait for the bridge. */
  async #locate(host: Host): Promise<void> {
    await locate(this.parts, host).catch((error: unknown) => {
      if (!this.#closed && !host.gone.aborted) this.parts.log.error('locating DSH', error);
    });
  }

  async #startIfAgreed(): Promise<void> {
    const { settings, notices } = this.parts;
    if (whyNotStart(this.parts)) return;
    if (settings.current.startHost === 'yes') void (await this.#supervise()).start();
    if (settings.current.startHost !== 'ask') return;
    const { mayStart: title, whyStart: body } = linkNotices;
    notices.raise({ id: MAY_START, kind: 'start-host', title, body });
  }

  #retryLater(): void {
    const urgent = this.#isAwaited || this.status.state === 'starting';
    const delay = retryDelay(performance.now() - this.#searchingSince, urgent);
    this.#timer = setTimeout(() => void this.#attempt(), delay);
    if (!urgent) this.#timer.unref();
  }

  #use(host: Host): void {
    if (this.#closed || host.gone.aborted) return host.close();
    const previous = this.host;
    this.host = host;
    previous?.close();
    host.gone.addEventListener('abort', () => {
      if (this.host !== host) return;
      this.host = null;
      this.#absence = { state: 'connecting', origin: host.origin, problem: null };
      if (this.#closed) return;
      this.#publish();
      this.#searchingSince = performance.now();
      this.#retryLater();
    });
    if (this.#supervisor) this.#supervisor.connected(host.origin);
    else for (const id of Object.values(START_NOTICES)) this.parts.notices.clear(id);
    this.#logins.keepAlive(
      host,
      () => this.#candidates(),
      () => this.#publish(),
    );
    this.#publish();
    this.#waiters.emit('host', host);
  }

  #candidates(): Candidate[] {
    return candidates(this.parts, this.#supervisor?.address ?? null);
  }

  /** Most users start DSH themselves, so supervision is loaded only when it is needed. */
  #supervise(): Promise<Supervisor> {
    return (this.#loading ??= import('../supervision/supervisor').then(async ({ Supervisor }) => {
      const supervisor = new Supervisor(this.parts, {
        open: (address) => this.#logins.open({ ...address, given: false }),
        wake: () => this.#wake(),
      });
      await supervisor.adopt();
      return (this.#supervisor = supervisor);
    }));
  }

  #describe(): HostStatus {
    const { host } = this;
    if (!host) {
      const setback = this.#absence.state === 'login-needed' ? null : this.#supervisor?.setback;
      const unconnected = { dialect: null, startedByBelfry: false, loginExpiresAt: null };
      return { ...this.#absence, ...setback, ...unconnected };
    }
    const expiresAt = this.#logins.expiry(host.origin);
    return {
      state: 'connected',
      origin: host.origin,
      dialect: host.dialect,
      startedByBelfry: this.#supervisor?.address?.origin === host.origin,
      loginExpiresAt: expiresAt === null ? null : toIso(expiresAt),
      problem: null,
    };
  }

  #publish(): void {
    const status = this.#describe();
    if (this.#closed || isDeepStrictEqual(status, this.status)) return;
    this.status = status;
    this.parts.events.emit('host');
  }
}
