import { MINUTE, SECOND } from '../../../shared/time';
import { summaryOf, type Alert } from './alerts';
import { Bursts, type Burst } from './bursts';

export interface Presenter {
  show(alert: Alert): void;
  withdraw(key: string): void;
}

const MOST_SHOWN_SINGLY = 3;
const MOST_HELD = 1000;

const goesOn = ({ tone }: Alert): boolean => tone === 'progress' || tone === 'request';

/** Decides when alerts reach the user: at once, as part of a summary, or after quiet hours. */
export class Notifier {
  readonly #bursts = new Bursts();
  /** Gathered for one turn of the event loop, so that a burst never shows singly first. */
  readonly #arrived = new Map<string, Burst>();
  readonly #summaryTimers = new Map<Burst, NodeJS.Timeout>();
  readonly #held = new Map<string, Alert>();
  readonly #unfinished = new Set<string>();
  #quietTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly presenter: Presenter,
    private readonly quietUntil: (now: number) => number | null,
  ) {}

  tell(alert: Alert, claimedAt = Date.now()): void {
    const now = Date.now();
    if (this.quietUntil(now) !== null) return this.#hold(alert);
    this.#held.delete(alert.key);
    // A request has a deadline, so it never waits for a summary.
    if (alert.tone === 'request') {
      this.retract(alert.key);
      return this.#show(alert);
    }
    if (this.#arrived.size === 0) setImmediate(() => this.#showArrived());
    this.#arrived.set(alert.key, this.#bursts.add(alert, claimedAt, now));
  }

  retract(key: string): void {
    this.#unfinished.delete(key);
    this.#held.delete(key);
    this.presenter.withdraw(key);
    const burst = this.#bursts.holding(key);
    burst?.alerts.delete(key);
    if (burst && burst.summarisedAt !== null) this.#summariseSoon(burst);
  }

  /** Tells what quiet hours held back, if they are over. */
  release(): void {
    clearTimeout(this.#quietTimer);
    if (this.#held.size === 0) return;
    const now = Date.now();
    const end = this.quietUntil(now);
    if (end === null) return [...this.#held.values()].forEach((alert) => this.tell(alert));
    // A timer stands still in sleep and misses a change of the clock, so it never runs long.
    this.#quietTimer = setTimeout(() => this.release(), Math.min(end - now, MINUTE));
  }

  /** For quitting: nothing would be left to update what says that a run goes on. */
  withdrawUnfinished(): void {
    for (const key of this.#unfinished) this.presenter.withdraw(key);
    this.#unfinished.clear();
  }

  #show(alert: Alert, isUnfinished = goesOn(alert)): void {
    if (isUnfinished) this.#unfinished.add(alert.key);
    else this.#unfinished.delete(alert.key);
    this.presenter.show(alert);
    alert.onDone?.();
  }

  #hold(alert: Alert): void {
    this.retract(alert.key);
    // These are left to the inbox.
    if (alert.tone === 'progress' || this.#held.size >= MOST_HELD) return alert.onDone?.();
    this.#held.set(alert.key, alert);
    this.release();
  }

  #showArrived(): void {
    const crowded = new Set<Burst>();
    for (const [key, burst] of this.#arrived) {
      const alert = burst.alerts.get(key);
      if (burst.summarisedAt !== null || burst.alerts.size > MOST_SHOWN_SINGLY) crowded.add(burst);
      else if (alert) this.#show(alert);
    }
    this.#arrived.clear();
    for (const burst of crowded) {
      if (burst.summarisedAt === null) this.#summarise(burst);
      else this.#summariseSoon(burst);
    }
  }

  /** Each showing pops up anew: once a minute while runs go on, and once when all have ended. */
  #summariseSoon(burst: Burst): void {
    const goingOn = [...burst.alerts.values()].some(({ tone }) => tone === 'progress');
    const untilDue = Math.min(MINUTE, (burst.summarisedAt ?? 0) + MINUTE - Date.now());
    const delay = goingOn ? untilDue : Math.min(SECOND, untilDue);
    clearTimeout(this.#summaryTimers.get(burst));
    this.#summaryTimers.set(
      burst,
      setTimeout(() => this.#summarise(burst), Math.max(0, delay)),
    );
  }

  #summarise(burst: Burst): void {
    this.#summaryTimers.delete(burst);
    burst.summarisedAt = Date.now();
    for (const key of [burst.key, ...burst.alerts.keys()]) this.#unfinished.delete(key);
    for (const key of burst.alerts.keys()) this.presenter.withdraw(key);
    if (burst.alerts.size === 0) return this.presenter.withdraw(burst.key);
    const summary = summaryOf(burst.key, [...burst.alerts.values()]);
    if (this.quietUntil(Date.now()) === null)
      this.#show(summary, [...burst.alerts.values()].some(goesOn));
    else this.#hold(summary);
  }
}
