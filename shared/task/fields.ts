import * as z from 'zod';
import { text } from '../text';
import type { Field, Formats } from './option';
import { OPTION_NAMES, optionNamed, type OptionName, type TaskOptions } from './options';

/** A field together with what its schema says of it. */
export interface OptionField extends Field {
  /** Null if the field is the whole option. */
  part: string | null;
  /** Without null and the default. */
  schema: z.ZodType;
  default: unknown;
  /** Emptying it makes the option null. */
  clearable: boolean;
}

const bare = (schema: z.ZodType): z.ZodType =>
  schema instanceof z.ZodNullable || schema instanceof z.ZodDefault
    ? bare(schema.unwrap() as z.ZodType)
    : schema;

/** The fields that a front offers for an option. A custom one has none. */
export function fieldsOf(name: OptionName): OptionField[] {
  const option = optionNamed(name);
  const schema = bare(option.schema);
  const clearable = option.schema instanceof z.ZodNullable;
  if (option.kind === 'custom') return [];
  if (option.kind !== 'parts') return [{ ...option, part: null, schema, clearable }];
  return Object.entries(option.parts).map(([part, field], index) => {
    const own = (schema as z.ZodObject).shape[part] as z.ZodType;
    return {
      ...field,
      part,
      schema: bare(own),
      default: own.safeParse(undefined).data ?? null,
      clearable: clearable && index === 0,
    };
  });
}

export const valueIn = (whole: unknown, { part }: OptionField): unknown =>
  part === null || whole === null ? whole : (whole as Record<string, unknown>)[part];

/** What a new value for one field is, as an edit of its option. */
export const editOf = ({ part }: OptionField, value: unknown): unknown =>
  part === null || value === null ? value : { [part]: value };

/** The shell commands that a task would run as the user. */
export const commandsIn = (options: TaskOptions): string[] =>
  OPTION_NAMES.flatMap((name) =>
    fieldsOf(name)
      .filter(({ kind, confined }) => kind === 'command' && !confined)
      .flatMap((field) => (valueIn(options[name], field) as string | null) ?? []),
  );

/** An option's value in words: one line, and one more for each further part that it has. */
export function wordsFor(name: OptionName, options: TaskOptions, formats: Formats): string[] {
  const option = optionNamed(name);
  const whole = options[name];
  if (option.kind === 'custom') return [option.show(whole, formats)];
  return fieldsOf(name).flatMap((field, index) => {
    const words = fieldWords(field, valueIn(whole, field), formats);
    if (index === 0) return words;
    return whole === null ? [] : `${formats.say(field.label)}: ${words}`;
  });
}

const OFF = text('Off', '关闭');

function fieldWords(field: Field, value: unknown, { say, seconds, number }: Formats): string {
  if (typeof value === 'number' && field.kind === 'money') return String(value);
  if (typeof value === 'number') return field.kind === 'duration' ? seconds(value) : number(value);
  if (typeof value !== 'string') return say(value ? field.about : (field.unset ?? OFF));
  const choice = field.choices?.[value];
  return choice ? say(choice) : value;
}
