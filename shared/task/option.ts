import type * as z from 'zod';
import { text, type Text } from '../text';
import type { Target } from './target';

/** Where the editor and the command line's help show an option. */
export const OPTION_GROUPS = {
  start: text('Start', '开始时机'),
  access: text('Access', '权限'),
  worktree: text('Repository and worktree', '仓库与工作树'),
  agent: text('Model and preset', '模型与预设'),
  tools: text('Tools', '工具'),
  conversations: text('Conversations and memory', '对话与记忆'),
  results: text('Notifications and channels', '通知与渠道'),
  check: text('Check before the model', '调用模型前先检查'),
  verify: text('Verify afterwards', '完成后验证'),
  lateness: text('Missed and overlapping runs', '错过与重叠'),
  limits: text('Timeout, retries and spending', '超时、重试与用量'),
};
export type OptionGroup = keyof typeof OPTION_GROUPS;

/** What an option can let a task do beyond reading its workspace. */
export type Power = 'writes' | 'command' | 'channel' | 'fetches' | 'publishes' | 'tools';

/** One value, of a kind for which the editor, the command line and the tools each have a form. */
export interface Field {
  kind: 'switch' | 'choice' | 'count' | 'tokens' | 'money' | 'duration' | 'text' | 'command';
  label: Text;
  /** One line: a switch's own words, a flag's help, and what an agent reads. */
  about: Text;
  /** Under the control in the editor. */
  hint?: Text;
  /** The command line's name for it, without the dashes. */
  flag: string;
  choices?: Record<string, Text>;
  /** A command that runs in the agent's sandbox, and not as the user. */
  confined?: true;
  /** What null means. */
  unset?: Text;
}

type FieldOf<Value> = Field &
  ([Value] extends [boolean]
    ? { kind: 'switch' }
    : [Value] extends [number | null]
      ? { kind: 'count' | 'tokens' | 'money' | 'duration' }
      : string extends Value
        ? { kind: 'text' | 'command' }
        : [Value] extends [string]
          ? { kind: 'choice'; choices: Record<Value, Text> }
          : never);

/** Several fields. The first switches the option on, and the others have defaults. */
interface Parts<Fields> {
  kind: 'parts';
  label: Text;
  parts: Fields;
}

/** Each front has a form of its own for it, and fails to compile without one. */
interface Custom<Value> {
  kind: 'custom';
  label: Text;
  show(value: Value, formats: Formats): string;
}

/** How a front writes things. */
export interface Formats {
  say: (message: Text) => string;
  number: (value: number) => string;
  seconds: (value: number) => string;
  channel: (id: string) => string;
}

interface Rules<Schema extends z.ZodType> {
  schema: Schema;
  default: z.output<Schema>;
  /** Where it takes effect. With another target it is kept, and does nothing. */
  targets: readonly Target['kind'][];
  /** Where doing nothing would mislead, any value but the default is refused. */
  refused?: { targets: readonly Target['kind'][]; why: Text };
  /** A switch without which any value but the default is refused. */
  needs?: 'worktree';
  /** Whether an agent may give it a value. */
  agent: boolean;
  /** What any value but the default may grant. An agent needs consent to touch such a task. */
  power: Power | null;
  group: OptionGroup;
}

export type Option = Rules<z.ZodType> & (Field | Parts<Record<string, Field>> | Custom<unknown>);

type Form<Value> =
  | FieldOf<Value>
  | Parts<{ [Part in keyof NonNullable<Value>]: FieldOf<NonNullable<Value>[Part]> }>
  | Custom<Value>;

/** Checks that a declaration suits its schema, and keeps its exact kind for the fronts' types. */
export const option = <
  Schema extends z.ZodType,
  Kind extends Option['kind'],
  Agent extends boolean,
>(
  declared: Rules<Schema> & NoInfer<Form<z.output<Schema>>> & { kind: Kind; agent: Agent },
): typeof declared => declared;
