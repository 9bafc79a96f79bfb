import * as z from 'zod';
import { invalid, Refusal } from '../../../../shared/refusal';
import { DAY, HOUR, SECOND } from '../../../../shared/time';
import type { Stores } from '../../store/stores';
import { askForToken, connectHost, logIn, LoginNeeded } from '../connect';
import { usersDshHome, type HomeSources } from '../home';
import { HostGone, HostRefusal, type Host } from '../host';
import type { Address } from './address';
import type { Candidate } from './candidates';
import { linkNotices, linkProblems } from './messages';

const loginSchema = z.object({
  origin: z.string(),
  token: z.string(),
  cookie: z.object({ name: z.string(), value: z.string() }),
  expiresAt: z.number(),
});
export type Login = z.output<typeof loginSchema>;

const SECRET = 'host-logins';
const ENDING = 'login-ending';
const NEEDED = 'login-needed';
const KEYCHAIN_PATIENCE_MS = 3 * SECOND;
export const LOGIN_WARNING = 5 * DAY;

/**
 * The cookies that tokens have bought. One for an address that the user gave is stored, since it
 * outlives its token. The bridge can always give a new token.
 */
export class Logins {
  #renewable: Login | null = null;

  constructor(private readonly parts: HomeSources & Pick<Stores, 'secrets' | 'notices' | 'log'>) {}

  of(origin: string): Login | null {
    return this.#renewable?.origin === origin ? this.#renewable : this.stored(origin);
  }

  stored(origin: string): Login | null {
    return this.#all().find((login) => login.origin === origin) ?? null;
  }

  /** Tells when the stored logins can at last be read, as once the keychain has opened. */
  onUnlocked(listener: () => void): void {
    const { secrets } = this.parts;
    const check = (): void => {
      if (secrets.isLocked(SECRET)) return;
      secrets.off('change', check);
      listener();
    };
    if (secrets.isLocked(SECRET)) secrets.on('change', check);
  }

  /** Null unless the login in use is one that the user may have to renew. */
  expiry(origin: string): number | null {
    return this.#renewable?.origin === origin ? null : (this.stored(origin)?.expiresAt ?? null);
  }

  /** Connects with the cookie at hand, or else a new one. Throws `HostGone` or `LoginNeeded`. */
  async open(candidate: Candidate, known = this.of(candidate.origin)): Promise<Host> {
    const { origin, given } = candidate;
    const place = { dshHome: () => usersDshHome(this.parts), given };
    try {
      return await connectHost({ origin, cookie: known?.cookie ?? null }, place);
    } catch (error) {
      const token = error instanceof LoginNeeded && (await this.#tokenOf(candidate));
      if (!token) throw error;
      const { cookie } = await this.#buy({ ...candidate, token });
      return connectHost({ origin, cookie }, place);
    }
  }

  /** A pasted token always buys a new login. Throws a refusal that says what is wrong. */
  async openPasted({ origin, token }: Address): Promise<Host> {
    try {
      const host = await this.open({ origin, token, given: true }, token ? null : this.of(origin));
      if (token) await this.#replaceLocked();
      return host;
    } catch (error) {
      if (error instanceof LoginNeeded) {
        const problem = token ? linkProblems.tokenRefused : linkProblems.loginNeeded(origin);
        throw invalid('address', problem);
      }
      if (!(error instanceof HostGone || error instanceof HostRefusal)) throw error;
      throw new Refusal('unavailable', linkProblems.noAnswer(origin), 'address');
    }
  }

  /** While `host` lasts, renews its stored login before the end, or warns of the end. */
  keepAlive(host: Host, candidates: () => Candidate[], onRenewed: () => void): void {
    const review = (): void =>
      void this.#renewOrWarn(host, candidates).then(onRenewed, (error: unknown) =>
        this.parts.log.error('renewing the DSH login', error),
      );
    this.parts.notices.clear(NEEDED);
    review();
    if (!this.stored(host.origin)) return;
    const timer = setInterval(review, HOUR).unref();
    host.gone.addEventListener('abort', () => clearInterval(timer));
  }

  tellNeeded(origin: string): void {
    const { notices, secrets } = this.parts;
    // There may be a good one, and the user hears why it cannot be read.
    if (secrets.isLocked(SECRET)) return;
    const body = linkNotices.runsWait(linkProblems.loginNeeded(origin));
    notices.clear(ENDING);
    notices.raise({ id: NEEDED, kind: 'login', title: linkNotices.loginNeeded, body });
  }

  async #renewOrWarn(host: Host, candidates: () => Candidate[]): Promise<void> {
    const { origin } = host;
    const { notices } = this.parts;
    const login = this.stored(origin);
    const left = (this.expiry(origin) ?? Infinity) - Date.now();
    if (!login || left > LOGIN_WARNING) return notices.clear(ENDING);
    const offered = candidates().filter((each) => each.origin === origin);
    for (const source of [...offered, { ...login, given: true }]) {
      const token = await this.#tokenOf(source);
      const renewed = token && (await this.#buy({ origin, token, given: true }).catch(() => null));
      if (renewed && renewed.expiresAt - Date.now() > LOGIN_WARNING) return notices.clear(ENDING);
    }
    if (host.gone.aborted) return;
    // An open socket outlives its cookie, and would hide the end until the next run.
    if (left <= 0) return host.close();
    const body = linkNotices.renewLogin(Math.ceil(left / DAY));
    notices.raise({ id: ENDING, kind: 'login', title: linkNotices.loginEnding, body });
  }

  async #tokenOf({ origin, token, given }: Candidate): Promise<string | null> {
    return token ?? (given ? null : askForToken(origin, usersDshHome(this.parts)));
  }

  async #buy({ origin, token, given }: Candidate & { token: string }): Promise<Login> {
    const { expiresAt, ...cookie } = await logIn(origin, token);
    const login = { origin, token, cookie, expiresAt: Date.parse(expiresAt) };
    if (given) {
      this.parts.secrets
        .revise(SECRET, (stored) => {
          const others = parse(stored).filter((it) => it.origin !== origin);
          return JSON.stringify([...others.filter((it) => it.expiresAt > Date.now()), login]);
        })
        .catch(this.#logFault);
    }
    this.#renewable = given ? null : login;
    return login;
  }

  /** Only a login that the user pastes takes the place of those whose key cannot be had. */
  async #replaceLocked(): Promise<void> {
    const { secrets } = this.parts;
    try {
      if (await secrets.prepare(KEYCHAIN_PATIENCE_MS))
        secrets.set(SECRET, JSON.stringify(this.#all()));
    } catch (error) {
      this.#logFault(error);
    }
  }

  /** The login still serves from memory. */
  readonly #logFault = (error: unknown): void => this.parts.log.error('storing the login', error);

  #all(): Login[] {
    return parse(this.parts.secrets.get(SECRET));
  }
}

const parse = (stored = '[]'): Login[] => z.array(loginSchema).parse(JSON.parse(stored));
