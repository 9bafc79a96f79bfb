import { HostGone, type Follower, type FollowQuery, type Host } from './host';

/** A follower that can be waited on. */
export class Watch {
  readonly #changes = new EventTarget();
  #follower: Follower | null = null;
  #changed = false;

  private constructor(
    readonly host: Host,
    readonly query: FollowQuery,
  ) {}

  static async open(host: Host, query: FollowQuery): Promise<Watch> {
    const watch = new Watch(host, query);
    watch.#follower = await host.follow(query, () => watch.poke());
    return watch;
  }

  get follower(): Follower {
    if (!this.#follower) throw new HostGone();
    return this.#follower;
  }

  poke(): void {
    this.#changed = true;
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** Waits for a change since the last call, for `ms` at most. Throws once the host is gone. */
  async next(ms: number, signal: AbortSignal): Promise<void> {
    if (!this.#changed && !signal.aborted && !this.host.gone.aborted) {
      const { promise, resolve } = Promise.withResolvers<unknown>();
      const sources = [
        [this.#changes, 'change'],
        [this.host.gone, 'abort'],
        [signal, 'abort'],
      ] as const;
      const timer = setTimeout(resolve, ms);
      for (const [source, type] of sources) source.addEventListener(type, resolve);
      await promise;
      for (const [source, type] of sources) source.removeEventListener(type, resolve);
      clearTimeout(timer);
    }
    this.#changed = false;
    signal.throwIfAborted();
    if (this.host.gone.aborted) throw new HostGone();
  }

  /** Waits until `condition` holds, or `ms` have passed. */
  async until(
    condition: (follower: Follower) => boolean,
    ms: number,
    signal: AbortSignal,
  ): Promise<void> {
    const deadline = performance.now() + ms;
    while (!condition(this.follower) && performance.now() < deadline) {
      await this.next(Math.min(deadline - performance.now(), 60_000), signal);
    }
  }

  close(): void {
    this.#follower?.close();
  }
}
