import { hashOf } from './random-secret';

interface Code {
  expiresAt: number;
  /** The key of the login that it carries over a reload. Without one, it opens a new login. */
  resumes?: string;
}

/** The one-time codes that have not been used. They end with the engine. */
export class LoginCodes {
  readonly #codes = new Map<string, Code>();

  add(secret: string, code: Code, now: number): void {
    for (const [hash, { expiresAt }] of this.#codes) if (expiresAt <= now) this.#codes.delete(hash);
    this.#codes.set(hashOf(secret), code);
  }

  spend(secret: string, now: number): Code | null {
    const code = this.#codes.get(hashOf(secret));
    this.#codes.delete(hashOf(secret));
    return code && now < code.expiresAt ? code : null;
  }

  clear(): void {
    this.#codes.clear();
  }
}
