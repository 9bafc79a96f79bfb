import { randomUUID } from 'node:crypto';
import type { Text } from '../../../../shared/text';
import { decrypt, encrypt, randomKey, stretch } from './cipher';
import type { KeyRecord, OpenKey } from './format';
import type { GivenKey, GivenKeys } from './given-keys';
import type { Keychain, KeychainReply, KeychainRequest } from './keychain';
import { keychainProblems, sealingWords } from './messages';

/** Where keys come from. Only a front supplies the keychain, so no test meets it by accident. */
export interface KeySources extends GivenKeys {
  keychain?: Keychain;
}

export type KeySource = GivenKey['from'] | 'keychain';
export type KeychainState = KeychainReply['state'] | 'unasked' | 'asking';

/** The random keys that seal secrets, as far as they can be had. It stores nothing in the folder. */
export class DataKeys {
  keychainState: KeychainState = 'unasked';
  readonly #open = new Map<string, OpenKey & { retired: boolean }>();
  readonly #closing = new AbortController();

  constructor(
    private readonly sources: KeySources,
    records: KeyRecord[],
  ) {
    for (const record of records) {
      const key = unwrap(record, sources.given);
      const retired = key ? null : unwrap(record, sources.old);
      const found = key ?? retired;
      if (found) this.#open.set(record.id, { record, key: found, retired: !key });
    }
  }

  /** A key that the user gave counts before the keychain. */
  get source(): KeySource {
    return this.sources.given?.from ?? 'keychain';
  }

  get flaw(): Text | null {
    return this.sources.given?.flaw ?? null;
  }

  /** The one to seal with. One that the keychain has too comes first, so that both ways stay open. */
  get current(): OpenKey | undefined {
    const usable = [...this.#open.values()].filter(({ retired }) => !retired);
    return usable.find(({ record }) => record.inKeychain) ?? usable[0];
  }

  get(id: string): Buffer | undefined {
    return this.#open.get(id)?.key;
  }

  /** The current key, or else a new one if that takes no keychain. */
  currentOrNew(): OpenKey | undefined {
    if (!this.current && this.sources.given && !this.flaw)
      this.#adopt({ id: randomUUID(), inKeychain: false, wrapped: null }, randomKey());
    return this.current;
  }

  async fetchFromKeychain(records: KeyRecord[]): Promise<void> {
    for (const record of records) {
      if (!record.inKeychain || this.#open.has(record.id)) continue;
      const key = await this.#ask({ id: record.id });
      if (key) this.#adopt(record, Buffer.from(key, 'base64'));
      else if (this.keychainState !== 'open') return;
    }
  }

  /** Always under a new id, so that it replaces no key that a backup or another folder needs. */
  async makeInKeychain(): Promise<void> {
    if (this.current || this.sources.given) return;
    const [id, key] = [randomUUID(), randomKey()];
    const readBack = await this.#ask({ id, key: key.toString('base64') });
    if (readBack === key.toString('base64'))
      this.#adopt({ id, inKeychain: true, wrapped: null }, key);
  }

  /** Finds out whether there is a keychain. Looking for what it lacks brings up no prompt. */
  async probeKeychain(): Promise<void> {
    if (!this.sources.given && this.keychainState !== 'asking') await this.#ask({ id: 'probe' });
  }

  /** Why there is no key to seal with, and what to do about it. */
  whyNone(): Text {
    return this.flaw ?? keychainProblems.toSeal(this.keychainState);
  }

  /** Why this key cannot be had, and what to do about it. */
  whyLocked(record: KeyRecord | undefined): Text {
    if (!record || this.#open.has(record.id)) return sealingWords.damaged;
    const { given } = this.sources;
    if (given && record.wrapped) return given.flaw ?? sealingWords.wrongKey(given.from);
    if (!record.inKeychain) return sealingWords.keyNeeded;
    return keychainProblems.toOpen(this.keychainState, record.wrapped !== null);
  }

  close(): void {
    this.#closing.abort();
  }

  #adopt(record: KeyRecord, key: Buffer): void {
    const { given } = this.sources;
    const wrapped =
      given && !given.flaw
        ? encrypt(stretch(given.phrase, record.id), record.id, key)
        : record.wrapped;
    this.#open.set(record.id, { record: { ...record, wrapped }, key, retired: false });
  }

  async #ask(request: KeychainRequest): Promise<string | null> {
    const { signal } = this.#closing;
    // A retry that fails at once should not make the reason flicker.
    const slow = setTimeout(() => (this.keychainState = 'asking'), 1000).unref();
    const reply = signal.aborted ? undefined : await this.sources.keychain?.(request, signal);
    clearTimeout(slow);
    this.keychainState = reply?.state ?? 'absent';
    return reply?.state === 'open' ? reply.key : null;
  }
}

const unwrap = ({ id, wrapped }: KeyRecord, given: GivenKey | undefined): Buffer | null =>
  given && wrapped ? decrypt(stretch(given.phrase, id), id, wrapped) : null;
