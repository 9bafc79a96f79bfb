import { addAbortListener } from 'node:events';

interface Waiting<Value> extends PromiseWithResolvers<Value> {
  listener: Disposable;
}

/** Callers that wait for one value. Those that share a signal share one listener on it. */
export class Waiters<Value> {
  readonly #bySignal = new Map<AbortSignal, Waiting<Value>>();

  get any(): boolean {
    return this.#bySignal.size > 0;
  }

  wait(signal: AbortSignal): Promise<Value> {
    const known = this.#bySignal.get(signal);
    if (known) return known.promise;
    const outcome = Promise.withResolvers<Value>();
    const listener = addAbortListener(signal, () => {
      this.#bySignal.delete(signal);
      outcome.reject(signal.reason);
    });
    this.#bySignal.set(signal, { ...outcome, listener });
    return outcome.promise;
  }

  resolve(value: Value): void {
    for (const { listener, resolve } of this.#bySignal.values()) {
      listener[Symbol.dispose]();
      resolve(value);
    }
    this.#bySignal.clear();
  }
}
