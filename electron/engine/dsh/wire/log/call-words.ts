// What a tool call's arguments mean to a person.
import * as z from 'zod';
import type { FileChange } from '../../host';
import type { OpenCall } from './tool-calls';

type Call = Pick<OpenCall, 'name' | 'args'>;

const words = z.string();
const CHANGES: Partial<Record<string, z.ZodType<FileChange>>> = {
  write: z
    .object({ file_path: words, content: words })
    .transform(({ file_path: path, content }) => ({ path, text: content })),
  edit: z
    .object({
      file_path: words,
      old_string: words,
      new_string: words,
      replace_all: z.boolean().catch(false),
    })
    .transform((edit) => ({
      path: edit.file_path,
      text: edit.new_string,
      replaces: edit.old_string,
      everywhere: edit.replace_all,
    })),
  str_replace_editor: z.union([
    z
      .object({ command: z.literal('create'), path: words, file_text: words })
      .transform(({ path, file_text: text }) => ({ path, text })),
    z
      .object({
        command: z.literal('str_replace'),
        path: words,
        old_str: words,
        new_str: words.catch(''),
      })
      .transform(({ path, old_str: replaces, new_str: text }) => ({ path, text, replaces })),
  ]),
};

export const changeIn = ({ name, args }: Call): FileChange | null =>
  (Object.hasOwn(CHANGES, name) && CHANGES[name]?.safeParse(args).data) || null;

const shellSchema = z.object({ command: words });
const fieldsSchema = z.record(words, z.unknown()).catch({});
const shown = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

/** A shell's command, the file that is changed, or else a line for each argument. */
export function callText(call: Call): string {
  const command = /^(bash|pwsh)$/.test(call.name) && shellSchema.safeParse(call.args).data?.command;
  const fields = (): string[] =>
    Object.entries(fieldsSchema.parse(call.args)).map(([key, value]) => `${key}: ${shown(value)}`);
  return command || (changeIn(call)?.path ?? fields().join('\n'));
}
