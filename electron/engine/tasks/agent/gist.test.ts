import { expect, test } from 'vitest';
import { DEFAULT_OPTIONS } from '../../../../shared/task';
import { gistOf } from './gist';

const caller = { conversationId: 'here', title: 'Dinner', permission: 'workspace-write' };
const reminder = {
  ...DEFAULT_OPTIONS,
  name: 'Oven',
  prompt: 'Remind me\nof the oven ❤️',
  rule: { kind: 'daily', time: '09:00', zone: 'Pacific/Chatham' },
  target: { kind: 'existing', conversationId: 'here' },
  origin: { kind: 'agent', conversationId: 'here' },
};

test('it says when, where, with what permission and options, and the whole instruction', () => {
  const gist = gistOf(caller, { ...reminder, untilDone: true, timeoutSeconds: 7200 }, null);
  expect(gist).toMatchObject({ name: 'Oven', prompt: reminder.prompt });
  expect(gist.terms.en).toBe(
    'Every day at 09:00 (Pacific/Chatham) · In “Dinner” (Can change files) · Until done · Timeout 2h',
  );
});

test.each([
  ['a command', { check: { command: 'true' } }],
  ['a channel', { channels: ['team'] }],
  ['a chain', { rule: { kind: 'after-task', taskId: 'other', on: 'done' } }],
  ['another conversation', { target: { kind: 'existing', conversationId: 'there' } }],
  ['a workspace', { target: { kind: 'new', workspace: '/app' } }],
  ['a long instruction', { prompt: 'x'.repeat(601) }],
  ['a long name', { name: 'x'.repeat(61) }],
  ['words that cannot be seen', { prompt: 'Tea\u{e0072}\u{e006d}' }],
  ['words that read backwards', { name: 'Tea\u202e' }],
])('there is none for %s', (_what, change) => {
  expect(gistOf(caller, reminder, { ...reminder, ...change })).toBeNull();
});

test("there is none for the user's own task, nor for a change that drops a check", () => {
  expect(gistOf(caller, { ...reminder, origin: { kind: 'user' } }, null)).toBeNull();
  expect(gistOf(caller, { ...reminder, check: { command: 'true' } }, reminder)).toBeNull();
});
