import { expect, test } from 'vitest';
import { DEFAULT_OPTIONS } from '../../../../shared/task';
import { decide, isWithinReach, UNASKED_TASKS_PER_CONVERSATION } from './privilege';

const caller = { conversationId: 'here', workspace: '/app', role: 'assistant', readOnly: false };
const content = {
  ...DEFAULT_OPTIONS,
  name: 'Digest',
  prompt: 'Summarise',
  rule: { kind: 'daily', time: '09:00', zone: 'UTC' },
  target: { kind: 'new', workspace: '/app' },
};
const own = { ...content, origin: { kind: 'agent', conversationId: 'here' }, proposed: false };
const thisConversation = { target: { kind: 'existing', conversationId: 'here' } };

const ALLOW = { kind: 'allow' };
const ACTIONS = ['update', 'pause', 'resume', 'run', 'remove'];
const creating = (change = {}, who = caller, alreadyMade = 0) =>
  decide(who, { action: 'create', task: null, content: { ...content, ...change }, alreadyMade });
const acting = (action, task, who = caller) =>
  decide(who, { action, task, content: action === 'update' ? content : null, alreadyMade: 0 });

const EXCESSES = [
  ['writes', { permission: 'workspace-write' }],
  ['writes', { worktree: true }],
  ['writes', { preset: 'code' }],
  ['writes', thisConversation],
  ['command', { check: { command: 'true' } }],
  ['command', { verify: { command: 'true' } }],
  ['channel', { channels: ['team'] }],
  ['chained', { rule: { kind: 'after-task', taskId: 'other' } }],
  ['elsewhere', { target: { kind: 'new', workspace: '/app-secrets' } }],
  ['elsewhere', { target: { kind: 'rolling', workspace: '/' } }],
  ['elsewhere', { target: { kind: 'existing', conversationId: 'there' } }],
];

test('allows what the caller could do by itself', () => {
  expect(creating()).toEqual(ALLOW);
  expect(creating({ target: { kind: 'notification' } })).toEqual(ALLOW);
  expect(creating(thisConversation, { ...caller, readOnly: true })).toEqual(ALLOW);
  for (const action of ACTIONS) expect(acting(action, own)).toEqual(ALLOW);
});

test.each(EXCESSES)('asks on the ground %s, for %j', (ground, change) => {
  const asks = { kind: 'propose', ground };
  expect(creating(change)).toEqual(asks);
  const raised = { action: 'update', task: own, content: { ...content, ...change } };
  expect(decide(caller, raised)).toEqual(asks);
  // The user's consent to one task is no consent to whatever it is turned into.
  for (const action of ACTIONS) expect(acting(action, { ...own, ...change })).toEqual(asks);
});

test.each(ACTIONS)("asks before it may %s a task of the user's", (action) => {
  for (const kind of ['user', 'import']) {
    expect(acting(action, { ...own, origin: { kind } }).ground).toBe('users-task');
  }
});

test('lets an unknown caller only propose, and an unattended one not even that', () => {
  expect(creating({}, null).ground).toBe('unidentified');
  expect(acting('remove', own, null).ground).toBe('unidentified');
  for (const role of ['scheduled-run', 'subagent']) {
    const refused = { kind: 'refuse', objection: role };
    expect(creating({}, { ...caller, role })).toEqual(refused);
    expect(acting('pause', own, { ...caller, role })).toEqual(refused);
  }
});

test('leaves a proposed task to the user, unless its maker withdraws it', () => {
  const proposed = { ...own, proposed: true };
  for (const action of ['update', 'resume', 'run']) {
    expect(acting(action, proposed).objection).toBe('awaits-user');
  }
  expect(acting('remove', proposed)).toEqual(ALLOW);
  expect(acting('remove', proposed, { ...caller, conversationId: 'there' }).kind).toBe('refuse');
});

test('asks once a conversation has made many tasks', () => {
  expect(creating({}, caller, UNASKED_TASKS_PER_CONVERSATION - 1)).toEqual(ALLOW);
  expect(creating({}, caller, UNASKED_TASKS_PER_CONVERSATION).ground).toBe('too-many');
});

test("shows only what lies in the caller's workspace or conversation", () => {
  const reminder = { ...own, target: { kind: 'notification' } };
  const homeless = { ...caller, workspace: null };
  expect(isWithinReach(caller, { ...own, origin: { kind: 'user' } })).toBe(true);
  expect(isWithinReach(caller, reminder)).toBe(true);
  expect(isWithinReach(homeless, { ...reminder, origin: { kind: 'user' } })).toBe(false);
  expect(isWithinReach(caller, { ...own, target: { kind: 'new', workspace: '/b' } })).toBe(false);
  expect(isWithinReach(null, own)).toBe(false);
});

test('starting an ended task again counts toward the most that a conversation may have', () => {
  const resuming = (alreadyMade) =>
    decide(caller, { action: 'resume', task: own, content: null, revives: true, alreadyMade });
  expect(resuming(UNASKED_TASKS_PER_CONVERSATION - 1)).toEqual(ALLOW);
  expect(resuming(UNASKED_TASKS_PER_CONVERSATION)).toEqual({ kind: 'propose', ground: 'too-many' });
});
