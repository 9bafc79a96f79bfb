import { expect, test } from 'vitest';
import { logEventSchema } from './events';
import { foldToolCalls, NO_TOOL_CALLS, toolsFailed } from './tool-calls';

const OUTPUTS: Record<string, { text: string; isError?: boolean; verdict?: string }> = {
  ok: { text: 'fine' },
  fails: { text: 'no such file\n[exit code: 1]' },
  refused: { text: '[sandbox: file access denied under read-only mode]', isError: true },
  declined: { text: 'Error: the user rejected it', isError: true, verdict: 'rejected' },
  approved: { text: 'fine', verdict: 'allowed-once' },
};

/** One session's calls, as in "bash fails, read ok", with a second between events. */
function session(calls: string) {
  const log = calls.split(', ').flatMap((call, index) => {
    const [name, how = ''] = call.split(' ');
    const { text, isError, verdict } = OUTPUTS[how]!;
    const id = String(index);
    const approval = [
      { type: 'approval/asked', data: { id, callId: id } },
      { type: 'approval/decided', data: { id, outcome: verdict } },
    ];
    return [
      { type: 'tool/call', data: { callId: id, name, arguments: '{}' } },
      ...(verdict ? approval : []),
      { type: 'tool/result', data: { message: { toolCallId: id, content: [{ text }], isError } } },
    ];
  });
  return log
    .map((event, seq) => logEventSchema.parse({ ...event, seq, time: seq * 1000 }))
    .reduce(foldToolCalls, NO_TOOL_CALLS);
}
const flagged = (tree: string): boolean => toolsFailed(tree.split(' | ').map(session));

test.each([
  'bash fails',
  'bash fails, read fails',
  'bash fails, bash fails, bash fails, todo_write ok',
  'bash fails, bash fails, read ok',
  'bash ok, bash fails, bash fails, bash fails',
  'bash fails, bash fails, bash declined',
  'bash fails, write declined',
  'subagent fails',
  'run_code fails, run_code fails',
  'bash fails, run_code ok',
  'subagent ok | bash fails',
  'read ok, bash fails, subagent ok | bash fails',
])('the answer may rest on nothing after: %s', (tree) => expect(flagged(tree)).toBe(true));

test.each([
  'todo_write ok',
  'todo_write fails',
  'bash fails, read ok',
  'bash fails, bash fails, bash fails, bash ok',
  'bash ok, bash fails, bash fails',
  'subagent fails, subagent ok',
  'subagent fails, bash ok',
  'write refused, write approved',
  'write refused, write declined',
  'subagent ok, bash ok | bash fails, bash fails, bash fails',
])('it stands after: %s', (tree) => expect(flagged(tree)).toBe(false));

test('no calls are no failure', () => expect(toolsFailed([NO_TOOL_CALLS])).toBe(false));

test.each([
  ['write refused', { denied: 1, approved: false }],
  ['write refused, write declined', { denied: 0, approved: false }],
  ['write refused, write approved', { denied: 0, approved: true }],
])('a denial stands until the user rules on it: %s', (calls, expected) => {
  const { tally, approved } = session(calls);
  expect({ denied: tally.denied, approved }).toEqual(expected);
});
