import { join } from 'node:path';
import type { HostStatus } from '../../../../shared/host';
import { Refusal } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import { MINUTE, SECOND } from '../../../../shared/time';
import type { Stores } from '../../store/stores';
import type { HomeSources } from '../home';
import { bridgeArguments } from '../bridge/install';
import { pidExists } from '../pid';
import { startNotices, startProblems } from './messages';
import { START_NOTICES } from './notice-ids';
import { HostOutput } from './output';
import { OwnHost } from './own-host';
import type { ProcessTable } from './processes';
import { findRival } from './rivals';
import { userSetup } from './user-setup';

export type StarterParts = HomeSources & Pick<Stores, 'home' | 'settings' | 'notices' | 'log'>;

export type Setback = Pick<HostStatus, 'state' | 'problem'>;

/** Another host may only be booting, or shutting down. */
const RIVAL_GRACE = 10 * SECOND;

/** A host that ends before it is stable has failed to start, even if it printed its address. */
export const isStable = (host: OwnHost): boolean =>
  host.address !== null && Date.now() - host.record.startedAt >= 30 * SECOND;

const restartDelay = (failures: number): number => Math.min(500 * 2 ** (failures - 1), 5 * MINUTE);

export const hostOutput = (home: string): HostOutput =>
  new HostOutput(join(home, 'dsh-output.log'));

/** Starts a host when that is safe, and knows why the last one did not start. */
export class Starter {
  setback: Setback | null = null;
  #failures = 0;
  #notBefore = 0;
  #rival: { pid: number; since: number } | null = null;

  constructor(
    private readonly parts: StarterParts,
    private readonly platform: NodeJS.Platform,
    private readonly table: ProcessTable,
  ) {}

  /** False while backing off, and while the host that was in the way still runs. */
  get isDue(): boolean {
    return performance.now() >= this.#notBefore;
  }

  /** Notices that the host that was in the way has ended, or that it is staying. */
  reviewRival(): void {
    const rival = this.#rival;
    if (!rival) return;
    if (!pidExists(rival.pid)) return this.startAfresh();
    if (performance.now() - rival.since < RIVAL_GRACE) return;
    this.#tell(START_NOTICES.outOfReach, startNotices.outOfReach, startProblems.rival(rival.pid));
  }

  /** Null, with a setback, if it started none. */
  async start(onExit: () => void, signal: AbortSignal): Promise<OwnHost | null> {
    try {
      const setup = await userSetup(this.parts, this.platform);
      const rival = await findRival(this.table, setup.dshHome, null).catch(() => {
        throw new Refusal('unavailable', startProblems.unsure);
      });
      if (signal.aborted) return null;
      this.noteRival(rival?.pid ?? null);
      if (rival) return null;
      this.setback = null;
      const output = hostOutput(this.parts.home);
      const launcher = setup.launcher();
      const args = [...launcher.args, ...bridgeArguments(setup.dshHome)];
      return await OwnHost.launch({ ...launcher, args }, output, this.table, onExit);
    } catch (error) {
      this.noteRival(null);
      const cause = (error as NodeJS.ErrnoException).code ?? 'unknown';
      if (!(error instanceof Refusal)) this.parts.log.error('starting DSH', error);
      this.#fail(error instanceof Refusal ? error.problem.message : startProblems.cannotRun(cause));
      return null;
    }
  }

  /** Takes note of a host that ended by itself. True if that was a mishap, not a failure to start. */
  ended(host: OwnHost): boolean {
    if (isStable(host)) {
      this.startAfresh();
      return true;
    }
    const mishap = host.address !== null && this.#failures === 0;
    this.#fail(startProblems.ended(host.output.excerpt()), mishap);
    return mishap;
  }

  startAfresh(): void {
    this.setback = null;
    this.#failures = 0;
    this.#notBefore = 0;
    this.noteRival(null);
    this.parts.notices.clear(START_NOTICES.failed);
  }

  /** No host is started while this one runs. */
  noteRival(pid: number | null): void {
    if (pid === null) {
      this.#rival = null;
      this.parts.notices.clear(START_NOTICES.outOfReach);
      return;
    }
    const now = performance.now();
    if (this.#rival?.pid !== pid) this.#rival = { pid, since: now };
    this.#notBefore = now + MINUTE;
    this.setback = { state: 'unreachable', problem: startProblems.rival(pid) };
  }

  #fail(problem: Text, quietly = false): void {
    this.#failures += 1;
    this.#notBefore = performance.now() + restartDelay(this.#failures);
    this.setback = { state: 'start-failed', problem };
    if (!quietly) this.#tell(START_NOTICES.failed, startNotices.failed, problem);
  }

  #tell(id: string, title: Text, body: Text): void {
    this.parts.notices.raise({ id, kind: 'host', title, body });
  }
}
