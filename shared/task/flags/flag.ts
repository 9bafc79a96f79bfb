import type * as z from 'zod';
import { fieldProblems } from '../../messages/fields';
import { invalid } from '../../refusal';
import type { Text } from '../../text';
import type { Field } from '../option';
import { amount, hours, seconds, wholeNumber } from './values';

/** One thing that can be said of a task in words: an option of `add`, and a key of a task file. */
export interface Flag {
  /** Without the dashes. */
  flag: string;
  kind: Field['kind'] | 'list' | 'path' | 'hours';
  about: Text;
  /** The part of a task that it sets, as a refusal names it. */
  field: string;
  /** What help calls its value. */
  placeholder?: string;
  choices?: Record<string, unknown>;
  schema?: z.ZodType;
  default?: unknown;
  /** It has a `--no-` form, which gives `false`. */
  clearable?: boolean;
  conflicts?: string[];
}

/** The values that were read, by flag. */
export type Given = Record<string, unknown>;

/** Reads one typed value. `name` is for the error. A path is left to the front, which knows from where. */
export function readFlag(
  { kind, choices = {}, schema }: Flag,
  typed: string,
  name: string,
): unknown {
  switch (kind) {
    case 'choice': {
      const word = typed.normalize('NFKC').trim().toLowerCase();
      if (Object.hasOwn(choices, word)) return word;
      throw invalid(name, fieldProblems.oneOf(Object.keys(choices)));
    }
    case 'count':
    case 'tokens':
      return wholeNumber((schema as z.ZodNumber | undefined)?.minValue ?? 1)(typed, name);
    case 'money':
      return amount(typed, name);
    case 'duration':
      return seconds(typed, name);
    case 'hours':
      return hours(typed, name);
    default:
      return typed;
  }
}
