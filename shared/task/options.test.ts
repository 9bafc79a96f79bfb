import { expect, test } from 'vitest';
import { taskDraftSchema } from '../commands/tasks';
import {
  AGENT_OPTIONS,
  checkOptionsFit,
  DEFAULT_OPTIONS,
  OPTION_NAMES,
  OPTIONS,
  taskContentSchema,
} from '.';
import { commandsIn, fieldsOf, wordsFor } from './fields';

const bare = {
  name: 'Digest',
  prompt: 'Summarise',
  rule: { kind: 'daily', time: '09:00', zone: 'UTC' },
  target: { kind: 'new', workspace: '/app' },
};
const check = { command: 'make', timeoutSeconds: 5, includeOutput: false };

test.each(OPTION_NAMES)('%s has a valid default, and is refused only where it is idle', (name) => {
  const { schema, targets, refused } = OPTIONS[name];
  expect(schema.parse(DEFAULT_OPTIONS[name])).toEqual(DEFAULT_OPTIONS[name]);
  expect(targets.filter((kind) => refused?.targets.includes(kind))).toEqual([]);
});

test('no two fields share a flag', () => {
  const flags = OPTION_NAMES.flatMap(fieldsOf).map(({ flag }) => flag);
  expect(flags).toEqual([...new Set(flags)]);
});

test('a stored task gets the options that it lacks, and a request does not', () => {
  expect(taskContentSchema.parse(bare)).toEqual({ ...bare, ...DEFAULT_OPTIONS });
  expect(taskDraftSchema.partial().parse({ retries: 2 })).toStrictEqual({ retries: 2 });
});

test.each([
  ['model', { provider: 'a', model: 'b', effort: null }, 'existing'],
  ['worktree', true, 'rolling'],
  ['check', check, 'notification'],
])('%s is refused where ignoring it would mislead', (name, value, kind) => {
  const content = { ...bare, ...DEFAULT_OPTIONS, [name]: value };
  expect(() => checkOptionsFit(content)).not.toThrow();
  expect(() => checkOptionsFit({ ...content, target: { kind } })).toThrow(`${name}: `);
});

test('every part of an option is put in words, and every command is found', () => {
  const formats = { say: ({ en }) => en, number: String, seconds: (count) => `${count}s` };
  const options = { ...DEFAULT_OPTIONS, check };
  expect(wordsFor('check', options, formats)).toEqual([
    'make',
    'Time allowed: 5s',
    'Output: Off',
    'Sandbox if writing: Off',
  ]);
  expect(wordsFor('check', DEFAULT_OPTIONS, formats)).toEqual(['None']);
  expect([commandsIn(options), commandsIn(DEFAULT_OPTIONS)]).toEqual([['make'], []]);
});

test("a verify command is not an agent's to set, and is none that runs as the user", () => {
  expect(AGENT_OPTIONS).toContain('check');
  expect(AGENT_OPTIONS).not.toContain('verify');
  const verify = { command: 'make test', timeoutSeconds: 5, fixes: 0 };
  expect(commandsIn({ ...DEFAULT_OPTIONS, check, verify })).toEqual(['make']);
});
