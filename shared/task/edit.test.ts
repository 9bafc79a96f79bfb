import { expect, test } from 'vitest';
import { DEFAULT_OPTIONS } from '.';
import { changesOf } from './edit';

const finishBy = { mode: 'finish-by', time: '08:00' };
const offPeak = { mode: 'off-peak' };
const onTime = { mode: 'on-time' };
const model = { provider: 'deepseek', model: 'v4', effort: 'high' };
const check = { command: 'make', timeoutSeconds: 5, includeOutput: false, sandbox: false };
const rolling = { kind: 'rolling', workspace: '/app', renewAfter: { runs: 5 } };

const task = (fields) => ({ ...DEFAULT_OPTIONS, target: rolling, ...fields });

test.each([
  ['timing', finishBy, { offPeak: false }, finishBy],
  ['timing', finishBy, { offPeak: true }, offPeak],
  ['timing', finishBy, { finishBy: false }, onTime],
  ['timing', offPeak, { finishBy: false }, offPeak],
  ['timing', offPeak, { offPeak: false }, onTime],
  ['timing', offPeak, { finishBy: '08:00' }, finishBy],
  ['model', model, { effort: 'low' }, { ...model, effort: 'low' }],
  ['model', model, { provider: 'deepseek', model: 'v4' }, model],
  ['model', model, { model: 'v5' }, { ...model, model: 'v5', effort: null }],
  ['model', model, null, null],
  ['check', check, { command: 'test' }, { ...check, command: 'test' }],
  [
    'check',
    null,
    { command: 'a' },
    { command: 'a', timeoutSeconds: 60, includeOutput: true, sandbox: true },
  ],
  ['check', check, null, null],
  ['retries', 3, 0, 0],
])('%s %j, edited with %j, is %j, and nothing else changes', (name, before, edit, after) => {
  const changes = changesOf({ options: { [name]: edit } }, task({ [name]: before }));
  expect(changes).toStrictEqual({ [name]: after });
});

test.each([
  [{ workspace: '/b' }, { ...rolling, workspace: '/b' }],
  [{ renewAfter: { days: 2, runs: undefined } }, { ...rolling, renewAfter: { runs: 5, days: 2 } }],
  [{ kind: 'new' }, { kind: 'new', workspace: '/app' }],
  [{ kind: 'notification' }, { kind: 'notification' }],
])('a rolling target, edited with %j, is %j', (target, after) => {
  expect(changesOf({ target }, task())).toEqual({ target: after });
});

test.each([
  ['model', { options: { model: { effort: 'low' } } }],
  ['check.command', { options: { check: { timeoutSeconds: 5 } } }],
  ['target.workspace', { target: { kind: 'rolling' } }],
  ['target.renewAfter', { target: { workspace: '/app', renewAfter: { runs: 1 } } }],
])('a part with nothing to belong to is refused at %s', (field, edit) => {
  expect(() => changesOf(edit, null)).toThrow(`${field}: `);
});
