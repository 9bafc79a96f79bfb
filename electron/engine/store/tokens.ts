import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { tokenSchema, type Token } from '../../../shared/commands/tokens';
import { tokenMessages } from '../../../shared/messages/tokens';
import { Refusal } from '../../../shared/refusal';
import { DAY, HOUR, toIso } from '../../../shared/time';
import { validate } from '../../../shared/validate';
import { JsonStore, type JsonFormat } from './json-store';
import type { Log } from './log';
import { LoginCodes } from './login-codes';
import type { Tell } from './notices';
import { hashOf, newSecret } from './random-secret';

const schema = z.strictObject({
  /** By the hash of the token. */
  tokens: z.record(z.string(), tokenSchema),
  /** The hash of the token that Belfry last put in DSH's configuration. */
  dsh: z.string().nullable(),
  /** By task: the hash of its hook's latest token, or null if the hook was removed. */
  hooks: z.record(z.string(), z.string().nullable()).default({}),
});
type Content = z.output<typeof schema>;

const FORMAT: JsonFormat<Content> = {
  version: 1,
  schema,
  empty: { tokens: {}, dsh: null, hooks: {} },
  read: ({ found }) => validate(schema, found.fields),
};

const isIdle = ({ kind, createdAt, lastUsedAt }: Token, longestMs: number, now: number): boolean =>
  kind === 'browser' && now - Date.parse(lastUsedAt ?? createdAt) > longestMs;

/**
 * The hashes of the API's tokens, of browsers' logins and of hooks' tokens. No backup holds them,
 * so no restore brings a revoked one back.
 */
export class Tokens extends EventEmitter<{ revoked: [] }> {
  readonly loginCodes = new LoginCodes();
  readonly #file: JsonStore<Content>;
  /** The logins that end with the engine, by hash. */
  readonly #passing = new Map<string, Token>();
  /** Scripts ask for a token with every request, and must not each leave one behind. */
  #unnamed = '';

  constructor(
    home: string,
    tell: Tell,
    private readonly log: Log,
  ) {
    super();
    this.setMaxListeners(0);
    this.#file = new JsonStore(join(home, 'tokens.json'), FORMAT, tell);
    // Version 0.1.0 kept a token here. Any run may have read it, so it is not carried over.
    rmSync(join(home, 'api-token'), { force: true });
  }

  list(): Token[] {
    return [...this.#valid(Date.now()).values()];
  }

  create(name: string | null, now: number): Token & { token: string } {
    const { tokens } = this.#file.data;
    const reusable = name === null && tokens[hashOf(this.#unnamed)];
    if (reusable) return { ...reusable, token: this.#unnamed };
    if (name !== null && this.list().some((each) => each.name === name))
      throw new Refusal('conflict', tokenMessages.nameTaken(name), 'name');

    const token = `belfry_${newSecret()}`;
    const made = this.add(token, { kind: 'api', name, stored: true }, now);
    if (name === null) this.#unnamed = token;
    return { ...made, token };
  }

  /** From now on, `admit` knows this secret. */
  add(
    secret: string,
    what: Pick<Token, 'kind' | 'name'> & { stored: boolean },
    now: number,
  ): Token {
    const { stored, kind, name } = what;
    const hash = hashOf(secret);
    const made = { id: hash.slice(0, 12), kind, name, createdAt: toIso(now), lastUsedAt: null };
    if (stored) this.#save({ tokens: { ...this.#file.data.tokens, [hash]: made } });
    else this.#passing.set(hash, made);
    return made;
  }

  revoke(ids: string[]): void {
    const unknown = ids.find((id) => !this.list().some((each) => each.id === id));
    if (unknown) throw new Refusal('not-found', tokenMessages.unknown(unknown), 'ids');
    const kept = Object.entries(this.#file.data.tokens).filter(([, { id }]) => !ids.includes(id));
    for (const [hash, { id }] of this.#passing) if (ids.includes(id)) this.#passing.delete(hash);
    if (kept.length < Object.keys(this.#file.data.tokens).length)
      this.#save({ tokens: Object.fromEntries(kept) });
    // Whoever is being shut out may have made a link to come back by.
    this.loginCodes.clear();
    this.emit('revoked');
  }

  /** What this secret belongs to, if it is a valid one of the user's. */
  admit(secret: string, kind: Token['kind'], now: number): Token | null {
    const { tokens } = this.#file.data;
    const hash = hashOf(secret);
    const known = this.#valid(now).get(hash);
    if (known?.kind !== kind) return null;
    if (this.#passing.has(hash)) known.lastUsedAt = toIso(now);
    else if (!known.lastUsedAt || now - Date.parse(known.lastUsedAt) > HOUR) {
      try {
        this.#save({ tokens: { ...tokens, [hash]: { ...known, lastUsedAt: toIso(now) } } });
      } catch (error) {
        // A full disk must not lock out whoever wants to stop a run.
        this.log.error('noting the use of a token', error);
      }
    }
    return known;
  }

  isDshs(token: string): boolean {
    return hashOf(token) === this.#file.data.dsh;
  }

  noteDshs(token: string): void {
    if (!this.isDshs(token)) this.#save({ dsh: hashOf(token) });
  }

  get hookHashes(): Readonly<Content['hooks']> {
    return this.#file.data.hooks;
  }

  noteHookHash(taskId: string, hash: string | null): void {
    this.#save({ hooks: { ...this.hookHashes, [taskId]: hash } });
  }

  #valid(now: number): Map<string, Token> {
    const stored = Object.entries(this.#file.data.tokens);
    return new Map([
      ...stored.filter(([, each]) => !isIdle(each, 30 * DAY, now)),
      ...[...this.#passing].filter(([, each]) => !isIdle(each, DAY, now)),
    ]);
  }

  #save(change: Partial<Content>): void {
    this.#file.save({ ...this.#file.data, ...change });
  }
}
