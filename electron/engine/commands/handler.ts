import type * as z from 'zod';
import type { Command } from '../../../shared/commands/define';

/** The implementations of a group of commands. Each gets input that has been validated. */
export type Handlers<Group extends Record<string, Command>> = {
  [Name in keyof Group]: (
    input: z.output<Group[Name]['input']>,
  ) => z.output<Group[Name]['output']> | Promise<z.output<Group[Name]['output']>>;
};
