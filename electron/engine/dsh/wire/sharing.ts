export interface Lease<T> {
  value: T;
  release: () => void;
}

/** Opens a resource for its first user, and closes it after its last. */
export function shareWhileUsed<T extends { close(): void }>(
  open: () => Promise<T>,
): () => Promise<Lease<T>> {
  let opening: Promise<T> | null = null;
  let users = 0;
  return async () => {
    users++;
    opening ??= open();
    const value = await opening.catch((error: unknown) => {
      if (--users === 0) opening = null;
      throw error;
    });
    let released = false;
    const release = (): void => {
      if (released) return;
      released = true;
      if (--users > 0) return;
      opening = null;
      value.close();
    };
    return { value, release };
  };
}

/** Lets a burst of callers share one read. Each gets a read that began after it asked. */
export function coalesce<T>(read: () => Promise<T>): () => Promise<T> {
  let previous: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | null = null;
  return () => {
    if (next) return next;
    next = previous.then(() => {
      next = null;
      return read();
    });
    previous = next.then(ignore, ignore);
    return next;
  };
}

export function ignore(): void {}
