import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../../../shared/time';
import type { Host } from '../host';
import type { Address } from '../link/address';
import { isInUse, userIsWorking } from './activity';
import { lookOutForRivals } from './rival-watch';
import { startNotices, startProblems } from './messages';
import { START_NOTICES } from './notice-ids';
import { OwnHost } from './own-host';
import { processTable, type ProcessTable } from './processes';
import { readRecord, writeRecord } from './record';
import { findRival } from './rivals';
import { hostOutput, isStable, Starter, type Setback, type StarterParts } from './starter';

/** What the supervisor needs of the link. */
export interface Line {
  open(address: Address): Promise<Host>;
  /** Something has changed, so look for the host now. */
  wake(): void;
}

const BOOT_PATIENCE = 2 * MINUTE;
const ANSWER_PATIENCE = 5 * SECOND;

const isYoung = (host: OwnHost): boolean => Date.now() - host.record.startedAt < BOOT_PATIENCE;

/** Keeps the one host that Belfry started: adopts it, restarts it, and has it step aside. */
export class Supervisor {
  /** Its host ended unasked, and has not been started again yet. */
  crashed = false;
  readonly #starter: Starter;
  readonly #closed = new AbortController();
  #own: OwnHost | null = null;
  #watching: AbortController | null = null;
  #launching: Promise<void> | null = null;
  #dismissed: OwnHost | null = null;
  #linkedToOwn = false;

  constructor(
    private readonly parts: StarterParts,
    private readonly line: Line,
    platform: NodeJS.Platform = process.platform,
    private readonly table: ProcessTable = processTable(platform),
  ) {
    this.#starter = new Starter(parts, platform, table);
  }

  /** Takes over the host that an earlier Belfry left running. */
  async adopt(): Promise<void> {
    const { ledger, home } = this.parts;
    const record = readRecord(ledger);
    const host = record && new OwnHost(record, hostOutput(home), this.table);
    if (host && (await host.isRunning().catch(() => false))) this.#keep(host);
    else if (record) writeRecord(ledger, null);
  }

  get address(): Address | null {
    return this.#own === this.#dismissed ? null : (this.#own?.address ?? null);
  }

  /** What to report while no host answers. Null: nothing that supervision knows of. */
  get setback(): Setback | null {
    const own = this.#own;
    const starting: Setback = { state: 'starting', problem: null };
    if (!own) return this.#starter.setback ?? (this.#launching ? starting : null);
    if (isYoung(own)) return starting;
    return { state: 'unreachable', problem: startProblems.silent(own.record.pid) };
  }

  /** Notices that its own host, or one that was in the way, has ended. */
  async review(): Promise<void> {
    this.#starter.reviewRival();
    const own = this.#own;
    if (!own || (await own.isRunning()) || own !== this.#own) return;
    this.#forget();
    if (own !== this.#dismissed) this.crashed = this.#starter.ended(own);
  }

  /** Starts a host unless one runs or it is too soon. It resolves before that host has booted. */
  start(): Promise<void> {
    if (this.#own || !this.#starter.isDue) return this.#launching ?? Promise.resolve();
    return (this.#launching ??= this.#launch()
      .catch((error: unknown) => this.parts.log.error('noting the started DSH', error))
      .finally(() => {
        this.#launching = null;
        this.line.wake();
      }));
  }

  startAfresh(): void {
    this.#starter.startAfresh();
  }

  connected(origin: string): void {
    this.crashed = false;
    this.#linkedToOwn = origin === this.address?.origin;
    // Its own host may yet end at once, and must then back off.
    if (!this.#linkedToOwn) this.startAfresh();
  }

  /** Nobody would make its host step aside, so it is stopped unless it is in use. */
  async close(): Promise<void> {
    this.#closed.abort();
    await this.#launching;
    this.#watching?.abort();
    const own = this.#own;
    if (!own) return;
    const { ledger } = this.parts;
    await this.#stopUnless(own, (host) => isInUse(host, ledger, own.record.startedAt));
  }

  async #launch(): Promise<void> {
    this.crashed = false;
    const host = await this.#starter.start(() => this.line.wake(), this.#closed.signal);
    if (!host) return;
    this.#keep(host);
    writeRecord(this.parts.ledger, host.record);
  }

  #keep(own: OwnHost): void {
    this.#own = own;
    const { signal } = (this.#watching = new AbortController());
    const check = (): Promise<boolean> =>
      this.#stepAsideForRival(own).catch((error: unknown) => {
        this.parts.log.error('looking for another DSH', error);
        return true;
      });
    lookOutForRivals(own.record.dshHome, check, signal);
    own.output.keepTended(signal);
  }

  /** False while two hosts still run, or its own is still booting. */
  async #stepAsideForRival(own: OwnHost): Promise<boolean> {
    const { ledger, notices } = this.parts;
    const rival = await findRival(this.table, own.record.dshHome, own.record.pid);
    if (this.#closed.signal.aborted) return true;
    if (rival && !(await this.#stopUnless(own, (host) => userIsWorking(host, ledger)))) {
      const body = startNotices.closeOne(rival.pid);
      notices.raise({
        id: START_NOTICES.twoHosts,
        kind: 'host',
        title: startNotices.twoHosts,
        body,
      });
      return false;
    }
    notices.clear(START_NOTICES.twoHosts);
    if (isStable(own)) this.startAfresh();
    if (rival && this.#linkedToOwn) this.#starter.noteRival(rival.pid);
    if (rival) this.line.wake();
    return own.address !== null || !isYoung(own);
  }

  /** Whether the host has ended. One that cannot be asked may be in use, and so is left alone. */
  async #stopUnless(own: OwnHost, inUse: (host: Host) => Promise<boolean>): Promise<boolean> {
    if (own.address && own !== this.#dismissed && (await own.isRunning())) {
      const busy = this.line
        .open(own.address)
        .then((host) => inUse(host).finally(() => host.close()))
        .catch(() => true);
      if (await Promise.race([busy, sleep(ANSWER_PATIENCE, true, { ref: false })])) return false;
    }
    this.#dismissed = own;
    const ended = await own.stop();
    if (ended && own === this.#own) this.#forget();
    return ended;
  }

  #forget(): void {
    this.#own = null;
    this.#watching?.abort();
    this.#watching = null;
    this.parts.notices.clear(START_NOTICES.twoHosts);
    writeRecord(this.parts.ledger, null);
  }
}
