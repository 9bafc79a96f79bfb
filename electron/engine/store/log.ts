import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const ROTATE_AT_BYTES = 1024 * 1024;

/** A small log of faults, in two files of bounded size. It never holds what a user or a model wrote. */
export class Log {
  readonly #path: string;

  constructor(
    home: string,
    private readonly onFault: (error: unknown) => void,
  ) {
    this.#path = join(home, 'belfry.log');
  }

  info(message: string): void {
    try {
      const size = statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
      if (size > ROTATE_AT_BYTES) renameSync(this.#path, `${this.#path}.old`);
      appendFileSync(this.#path, `${new Date().toISOString()} ${message}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not turn one fault into two.
    }
  }

  /** Logs a fault, and has the user told that there was one. */
  error(context: string, error: unknown): void {
    this.told(context, error);
    this.onFault(error);
  }

  /** Logs a fault of which the user hears some other way. */
  told(context: string, error: unknown): void {
    // Only its kind and where it arose: the message could quote a prompt or a secret.
    const { name, code, message, stack } = Object(error) as Partial<NodeJS.ErrnoException>;
    const frames = (stack ?? '')
      .replace(message ?? '', '')
      .split('\n')
      .filter((line) => /^\s+at /.test(line));
    this.info([`${context}: ${name ?? 'error'} ${code ?? ''}`, ...frames].join('\n'));
  }
}
