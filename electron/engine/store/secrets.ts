import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../../shared/refusal';
import type { Text } from '../../../shared/text';
import { SECOND } from '../../../shared/time';
import { JsonStore } from './json-store';
import type { Tell } from './notices';
import { decrypt } from './sealing/cipher';
import { findClearCopies, sealCopy } from './sealing/clear-copies';
import { DataKeys, type KeychainState, type KeySource, type KeySources } from './sealing/data-keys';
import { FORMAT, without, withSealed, type Content } from './sealing/format';
import { sealingWords } from './sealing/messages';

/** How long a command waits for the keychain, whose prompt stays up afterwards. */
const PATIENCE_MS = 15 * SECOND;

export interface SecretsStatus {
  source: KeySource;
  keychain: KeychainState;
  /** What would keep a new secret from being sealed, as far as is known. */
  obstacle: Text | null;
  /** Secrets that cannot be opened, that lie in the clear, or that only memory holds. */
  trouble: { kind: 'locked' | 'clear' | 'held'; title: Text; advice: Text } | null;
}

type Revise = (stored: string | undefined) => string;

/**
 * Cookies, tokens and webhook addresses, each sealed by itself. No command returns them, and no
 * export holds them. One that cannot be opened stays as it is until it is replaced or deleted.
 */
export class Secrets extends EventEmitter<{ change: [] }> {
  readonly credentialsFolder: string | undefined;
  readonly #file: JsonStore<Content>;
  readonly #keys: DataKeys;
  readonly #held = new Map<string, Revise>();
  #hasClearCopies: boolean;
  #attending: Promise<void> | null = null;
  #isKeyAwaited = false;
  #isClosed = false;

  constructor(
    private readonly home: string,
    tell: Tell,
    sources: KeySources = {},
  ) {
    super();
    this.credentialsFolder = sources.credentialsFolder;
    this.#file = new JsonStore(join(home, 'secrets.json'), FORMAT, tell);
    this.#keys = new DataKeys(sources, this.#file.data.keys);
    this.#hasClearCopies = findClearCopies(home).length > 0;
  }

  /** Undefined also while it is locked. */
  get(name: string): string | undefined {
    const stored = this.#stored(name);
    return this.#held.get(name)?.(stored) ?? stored;
  }

  /** It is stored, and cannot be opened for now. */
  isLocked(name: string): boolean {
    return name in this.#file.data.sealed && this.#stored(name) === undefined;
  }

  /** As `get`, for a command: it waits for the keychain, and refuses if the secret stays locked. */
  async require(name: string): Promise<string | undefined> {
    if (this.isLocked(name)) await this.settle();
    if (!this.isLocked(name)) return this.get(name);
    throw new Refusal('unavailable', sealingWords.notOpen(this.#whyLocked(name)));
  }

  /** Null deletes the secret. Any other value is refused without a key, so `prepare` comes first. */
  set(name: string, value: string | null): void {
    const { data } = this.#file;
    if (value === null) {
      if (name in data.secrets || name in data.sealed) this.#file.save(without(data, name));
    } else if (value !== this.#stored(name)) {
      const key = this.#keys.currentOrNew();
      if (!key) throw new Refusal('unavailable', sealingWords.notSaved(this.#keys.whyNone()));
      this.#file.save(withSealed(data, key, { [name]: value }));
    }
    this.#held.delete(name);
    this.emit('change');
  }

  /** Changes a secret that also serves from memory. It is stored as soon as that loses nothing. */
  async revise(name: string, revise: Revise): Promise<void> {
    const earlier = this.#held.get(name);
    this.#held.set(name, earlier ? (stored) => revise(earlier(stored)) : revise);
    this.#seal();
    if (this.#keys.keychainState !== 'declined') await this.attend();
  }

  /** Gets a key for `set`, if one can be had in time. Returns whether it could. */
  async prepare(patienceMs?: number): Promise<boolean> {
    if (!this.#keys.currentOrNew()) {
      this.#isKeyAwaited = true;
      await this.settle(patienceMs);
    }
    return this.#keys.current !== undefined;
  }

  /** Opens what is locked and seals what is not, as far as the keys allow. */
  attend(): Promise<void> {
    return (this.#attending ??= this.#attend().finally(() => {
      this.#attending = null;
      this.#isKeyAwaited = false;
      if (!this.#isClosed) this.emit('change');
    }));
  }

  /** As `attend`, for someone who will not wait for ever. */
  async settle(patienceMs = PATIENCE_MS): Promise<void> {
    await Promise.race([this.attend(), sleep(patienceMs, null, { ref: false })]);
  }

  status(): SecretsStatus {
    const { source, keychainState: keychain, current, flaw } = this.#keys;
    const isAtHand = source !== 'keychain' || current || keychain === 'open';
    const obstacle = flaw ?? (isAtHand ? null : this.#keys.whyNone());
    return { source, keychain, obstacle, trouble: this.#trouble() };
  }

  /** As `status`, once the keychain has had a chance to answer, even if no secret needs it. */
  async examine(patienceMs: number): Promise<SecretsStatus> {
    const probe = async (): Promise<void> => {
      if (!this.#trouble() && !this.#keys.current) await this.#keys.probeKeychain();
    };
    // A write that fails shows in the status.
    const look = this.attend().then(probe, probe);
    await Promise.race([look, sleep(patienceMs, null, { ref: false })]);
    return this.status();
  }

  /** What a copy of the file takes to open all of it, or null if it holds nothing. */
  opensWith(): 'key' | 'keychain' | 'clear' | null {
    const { secrets, sealed, keys } = this.#file.data;
    if (Object.keys(secrets).length > 0) return 'clear';
    if (Object.keys(sealed).length === 0) return null;
    return keys.every(({ wrapped }) => wrapped) ? 'key' : 'keychain';
  }

  close(): void {
    this.#isClosed = true;
    this.#keys.close();
  }

  async #attend(): Promise<void> {
    const keys = this.#keys;
    const needsKey = (): boolean => this.#isKeyAwaited || this.#hasWorkForKey();
    this.#seal();
    if (this.#locked().length > 0 || needsKey()) {
      const before = this.#file.data.keys.filter(({ id }) => !keys.get(id));
      await keys.fetchFromKeychain(before);
      // A keychain that has just refused is not made to prompt a second time.
      const hasRefused = before.some((each) => each.inKeychain) && keys.keychainState !== 'open';
      if (needsKey() && !hasRefused) await keys.makeInKeychain();
      this.#seal();
    }
  }

  /** While a secret is locked the key may be a mistyped one, so nothing moves to it unasked. */
  #hasWorkForKey(): boolean {
    const isPending = this.#hasClear() || Object.keys(this.#toSeal()).length > 0;
    return isPending && this.#locked().length === 0;
  }

  /** Brings all that can be read under the current key. It writes only if that changes something. */
  #seal(): void {
    if (this.#isClosed) return;
    const key = this.#hasWorkForKey() ? this.#keys.currentOrNew() : this.#keys.current;
    if (!key) return;
    const values = this.#toSeal();
    const content = withSealed(this.#file.data, key, values);
    if (!isDeepStrictEqual(content, this.#file.data)) this.#file.save(content);
    for (const name of Object.keys(values)) this.#held.delete(name);
    if (!this.#hasClearCopies) return;
    for (const path of findClearCopies(this.home)) sealCopy(path, key);
    this.#hasClearCopies = false;
  }

  /** What only memory holds, and what is sealed with a key that is on its way out. */
  #toSeal(): Record<string, string> {
    const moving = Object.entries(this.#file.data.sealed)
      .filter(([, { keyId }]) => keyId !== this.#keys.current?.record.id)
      .map(([name]) => name);
    const names = [...moving, ...this.#held.keys()].filter((name) => !this.isLocked(name));
    return Object.fromEntries(names.map((name) => [name, this.get(name) ?? '']));
  }

  #trouble(): SecretsStatus['trouble'] {
    const [locked] = this.#locked();
    if (locked !== undefined)
      return { kind: 'locked', title: sealingWords.locked, advice: this.#whyLocked(locked) };
    const kind = this.#hasClear() ? 'clear' : this.#held.size > 0 ? 'held' : null;
    if (!kind) return null;
    const advice = this.#keys.current ? sealingWords.notWritten : this.#keys.whyNone();
    return { kind, title: sealingWords[kind], advice };
  }

  #hasClear(): boolean {
    return Object.keys(this.#file.data.secrets).length > 0 || this.#hasClearCopies;
  }

  #locked(): string[] {
    return Object.keys(this.#file.data.sealed).filter((name) => this.isLocked(name));
  }

  #whyLocked(name: string): Text {
    const { keys, sealed } = this.#file.data;
    return this.#keys.whyLocked(keys.find(({ id }) => id === sealed[name]?.keyId));
  }

  #stored(name: string): string | undefined {
    const { secrets, sealed } = this.#file.data;
    const entry = sealed[name];
    const key = entry && this.#keys.get(entry.keyId);
    return secrets[name] ?? (key && decrypt(key, name, entry.data)?.toString());
  }
}
