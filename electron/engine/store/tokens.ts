import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { tokenSchema, type Token } from '../../../shared/commands/tokens';
import { tokenMessages } from '../../../shared/messages/tokens';
import { Refusal } from '../../../shared/refusal';
import { HOUR, toIso } from '../../../shared/time';
import { validate } from '../../../shared/validate';
import { JsonStore, type JsonFormat } from './json-store';
import type { Log } from './log';
import type { Tell } from './notices';
import { hashOf, newSecret } from './random-secret';

const schema = z.strictObject({
  /** By the hash of the token. */
  tokens: z.record(z.string(), tokenSchema),
  /** The hash of the token that Belfry last put in DSH's configuration. */
  dsh: z.string().nullable(),
});
type Content = z.output<typeof schema>;

const FORMAT: JsonFormat<Content> = {
  version: 1,
  schema,
  empty: { tokens: {}, dsh: null },
  read: ({ found }) => validate(schema, found.fields),
};

/** The hashes of the API's tokens. No backup holds them, so no restore brings a revoked one back. */
export class Tokens {
  readonly #file: JsonStore<Content>;
  /** Scripts ask for a token with every request, and must not each leave one behind. */
  #unnamed = '';

  constructor(
    home: string,
    tell: Tell,
    private readonly log: Log,
  ) {
    this.#file = new JsonStore(join(home, 'tokens.json'), FORMAT, tell);
    // Version 0.1.0 kept a token here. Any run may have read it, so it is not carried over.
    rmSync(join(home, 'api-token'), { force: true });
  }

  list(): Token[] {
    return Object.values(this.#file.data.tokens);
  }

  create(name: string | null, now: number): Token & { token: string } {
    const { tokens } = this.#file.data;
    const reusable = name === null && tokens[hashOf(this.#unnamed)];
    if (reusable) return { ...reusable, token: this.#unnamed };
    if (name !== null && this.list().some((each) => each.name === name))
      throw new Refusal('conflict', tokenMessages.nameTaken(name), 'name');

    const token = `belfry_${newSecret()}`;
    const hash = hashOf(token);
    const made = { id: hash.slice(0, 12), name, createdAt: toIso(now), lastUsedAt: null };
    this.#save({ tokens: { ...tokens, [hash]: made } });
    if (name === null) this.#unnamed = token;
    return { ...made, token };
  }

  revoke(ids: string[]): void {
    const unknown = ids.find((id) => !this.list().some((each) => each.id === id));
    if (unknown) throw new Refusal('not-found', tokenMessages.unknown(unknown), 'ids');
    const kept = Object.entries(this.#file.data.tokens).filter(([, { id }]) => !ids.includes(id));
    this.#save({ tokens: Object.fromEntries(kept) });
  }

  /** Whether this is a valid token of the user's. */
  admit(token: string, now: number): boolean {
    const { tokens } = this.#file.data;
    const hash = hashOf(token);
    const known = tokens[hash];
    if (known && (!known.lastUsedAt || now - Date.parse(known.lastUsedAt) > HOUR)) {
      try {
        this.#save({ tokens: { ...tokens, [hash]: { ...known, lastUsedAt: toIso(now) } } });
      } catch (error) {
        // A full disk must not lock out whoever wants to stop a run.
        this.log.error('noting the use of a token', error);
      }
    }
    return known !== undefined;
  }

  isDshs(token: string): boolean {
    return hashOf(token) === this.#file.data.dsh;
  }

  noteDshs(token: string): void {
    if (!this.isDshs(token)) this.#save({ dsh: hashOf(token) });
  }

  #save(change: Partial<Content>): void {
    this.#file.save({ ...this.#file.data, ...change });
  }
}
