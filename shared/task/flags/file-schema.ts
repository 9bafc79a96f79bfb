import * as z from 'zod';
import { shortDuration } from '../../duration';
import type { Text } from '../../text';
import { FILE_KEYS } from './file-keys';
import type { Flag } from './flag';

type JsonSchema = Record<string, unknown>;

/** An editor reads `name: 2027` as a number, where Belfry reads every value as text. */
const ANY_TEXT = { type: ['string', 'number', 'boolean'] };

/** For editors, which then complete and check a task file's front matter. */
export function taskFileSchema(say = ({ en }: Text): string => en): JsonSchema {
  const properties = FILE_KEYS.map((key): [string, JsonSchema] => [
    key.flag,
    { description: say(key.about), ...valueOf(key), ...defaultOf(key) },
  ]);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Belfry task',
    type: 'object',
    properties: { $schema: { type: 'string' }, ...Object.fromEntries(properties) },
    required: ['when'],
    anyOf: ['workspace', 'conversation', 'notify-only'].map((key) => ({ required: [key] })),
    additionalProperties: false,
  };
}

function valueOf({ kind, choices = {}, schema = z.int().min(1) }: Flag): JsonSchema {
  switch (kind) {
    case 'switch':
      return { enum: [true, false, 'yes', 'no', 'on', 'off'] };
    case 'choice':
      return { enum: Object.keys(choices) };
    case 'count':
    case 'tokens': {
      const { type, minimum, maximum } = z.toJSONSchema(schema);
      return { type, minimum, maximum };
    }
    case 'money':
      return { type: 'number', exclusiveMinimum: 0 };
    case 'duration':
      return {
        type: 'string',
        pattern: String.raw`^(\d+(\.\d+)? ?[^\d\s]+ ?)+$`,
        examples: ['30m', '1h30m'],
      };
    case 'list':
      return { anyOf: [{ type: 'array', items: ANY_TEXT }, ANY_TEXT] };
    case 'path':
      // `~` is null to an editor.
      return { type: [...ANY_TEXT.type, 'null'] };
    default:
      return ANY_TEXT;
  }
}

function defaultOf({ kind, default: usual = null }: Flag): JsonSchema {
  if (usual === null) return {};
  return { default: kind === 'duration' ? shortDuration(usual as number) : usual };
}
