import PQueue from 'p-queue';

/** Work in one lane takes turns. Work that hangs holds up no other lane. */
export class Lanes {
  readonly #busy = new Map<string, PQueue>();

  isBusy(lane: string): boolean {
    return this.#busy.has(lane);
  }

  run<Result>(lane: string, work: () => Promise<Result> | Result): Promise<Result> {
    const queue =
      this.#busy.get(lane) ??
      new PQueue({ concurrency: 1 }).on('idle', () => this.#busy.delete(lane));
    this.#busy.set(lane, queue);
    return queue.add(async () => work());
  }
}
