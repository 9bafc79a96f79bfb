import { join } from 'node:path';
import * as z from 'zod';
import { validate } from '../../../shared/validate';
import { JsonStore, type JsonFormat } from './json-store';
import type { Tell } from './notices';

const schema = z.strictObject({ secrets: z.record(z.string(), z.string()) });
type Content = z.output<typeof schema>;

const FORMAT: JsonFormat<Content> = {
  version: 1,
  schema,
  empty: { secrets: {} },
  read: ({ found }) => validate(schema, found.fields),
};

/** Cookies, tokens and webhook addresses. No command returns them, and no export holds them. */
export class Secrets {
  readonly #file: JsonStore<Content>;

  constructor(home: string, tell: Tell) {
    this.#file = new JsonStore(join(home, 'secrets.json'), FORMAT, tell);
  }

  get(key: string): string | undefined {
    return this.#file.data.secrets[key];
  }

  /** Null deletes the secret. */
  set(key: string, value: string | null): void {
    const { [key]: before = null, ...others } = this.#file.data.secrets;
    if (value === before) return;
    this.#file.save({ secrets: value === null ? others : { ...others, [key]: value } });
  }
}
