import type { Watcher } from './dialect';
import type { Job } from './replies';
import type { HostRequest } from './requests';

/**
 * What waits or runs in each session, and who watches it. A host tells this for all sessions at
 * once and repeats none of it, so it is kept also for those that nobody watches yet.
 */
export class Board {
  readonly #watchers = new Map<string, Set<Watcher>>();
  readonly #requests = new Map<string, HostRequest>();
  readonly #jobs = new Map<string, Job[]>();

  /** Gives the function that ends the watching. */
  watch(sessionId: string, watcher: Watcher): () => void {
    const watchers = this.#watchers.get(sessionId) ?? new Set();
    this.#watchers.set(sessionId, watchers.add(watcher));
    return () => {
      if (watchers.delete(watcher) && watchers.size === 0) this.#watchers.delete(sessionId);
    };
  }

  watchers(sessionId: string): ReadonlySet<Watcher> | undefined {
    return this.#watchers.get(sessionId);
  }

  requests(sessionId: string): HostRequest[] {
    return [...this.#requests.values()].filter((request) => request.sessionId === sessionId);
  }

  addRequest(request: HostRequest): void {
    this.#requests.set(request.id, request);
    this.#changed(request.sessionId);
  }

  /** False if it was not there. */
  removeRequest(id: string): boolean {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    if (request) this.#changed(request.sessionId);
    return request !== undefined;
  }

  jobs(sessionId: string): Job[] {
    return this.#jobs.get(sessionId) ?? [];
  }

  setJobs(sessionId: string, jobs: Job[]): void {
    const running = jobs.filter(({ status }) => status === 'running' || status === 'stopping');
    if (running.length > 0) this.#jobs.set(sessionId, running);
    else this.#jobs.delete(sessionId);
    this.#changed(sessionId);
  }

  #changed(sessionId: string): void {
    this.watchers(sessionId)?.forEach((watcher) => watcher.onChange());
  }
}
